import { PercentError } from '../codec/errors.ts'
import { encodeUrl } from './encode.ts'
import { checkUrl } from './syntax.ts'

/** Tested after `encodeUrl`, which drops the blanks and controls that could disguise such a scheme. */
const RUNS_CODE = /^(?:javascript|vbscript|data):/i

/** `<` and `>` need no entity, since `encodeUrl` escapes them. */
const ENTITIES: Record<string, string> = { '&': '&amp;', "'": '&#39;', '"': '&quot;' }

/**
 * `encodeUrl`, then HTML escaping: the text of a quoted `href` or `src` attribute.
 *
 * @throws {PercentError} `UNSAFE_VALUE` for the schemes `javascript`, `vbscript` and `data`; `LONE_SURROGATE`
 */
export function toHref(text: string): string {
  checkUrl(text)
  const encoded = encodeUrl(text)
  if (RUNS_CODE.test(encoded)) {
    throw new PercentError('UNSAFE_VALUE', 'A javascript:, vbscript: or data: link can run code in the page')
  }
  return encoded.replace(/[&'"]/g, (character) => ENTITIES[character])
}

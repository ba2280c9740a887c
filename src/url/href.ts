import { PercentError } from '../codec/errors.ts'
import { encodeUrl } from './encode.ts'
import { checkUrl } from './syntax.ts'

/** `encodeUrl` drops whatever `URL` would skip in or before a scheme, so its result hides none of these. */
const RUNS_CODE = /^(?:javascript|vbscript|data):/i

/** `encodeUrl` leaves no `<` or `>`. */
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

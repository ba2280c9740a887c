// The calls that change part of a text, and copy every other character.
import { asTooLarge } from '../codec/errors.ts'
import { checkOptions, checkString, ownOptions } from '../codec/options/arguments.ts'
import { rewriteText } from '../engine/calls.ts'
import type { Changes } from '../engine/patterns.ts'
import { type EditOptions, editing, type RedactOptions, redaction } from './changes.ts'

const REDACT_OPTIONS = ['param', 'except', 'defaults', 'mask']
const EDIT_OPTIONS = ['drop', 'dropTracking', 'only', 'set', 'sort']
/** A long text is taken in batches of whole lines, so that the engine's memory need not grow. */
const BATCH = 65536

let usualRedaction: Changes | undefined

/** Reads only the caller's own options, even if Object.prototype has been polluted with one of these names. */
function checked<Options extends object>(options: Options, names: readonly string[]): Options {
  const o = {}
  // biome-ignore format: several to a row
  const isPolluted =
    'param' in o || 'except' in o || 'defaults' in o || 'mask' in o || 'drop' in o || 'dropTracking' in o || 'only' in o || 'sort' in o
  const given = checkOptions(options, names)
  return isPolluted ? ownOptions(options) : given
}

/**
 * Masks the values of secret parameters and the userinfo of URLs in any text, also in URLs within URLs. Bad escapes
 * and half a surrogate pair are data.
 *
 * @example redact('/in?token=abc&lang=fr') // '/in?token=REDACTED&lang=fr'
 */
export function redact(text: string, options?: RedactOptions): string {
  checkString(text, 'The text')
  usualRedaction ??= redaction(ownOptions({}))
  const changes = options === undefined ? usualRedaction : redaction(checked(options, REDACT_OPTIONS))
  if (text.length <= BATCH) return rewriteText(text, 'redactText', changes)
  let result = ''
  try {
    for (let from = 0, to = 0; from < text.length; from = to) {
      to = text.indexOf('\n', from + BATCH) + 1 || text.length
      result += rewriteText(text.slice(from, to), 'redactText', changes)
    }
  } catch (error) {
    throw asTooLarge(error)
  }
  return result
}

/**
 * Drops, then sets, then sorts the fields of a URL's query. Every other character stays as it is written.
 *
 * @example editQuery('/s?q=a%20b&page=1#top', { set: { page: 2 } }) // '/s?q=a%20b&page=2#top'
 * @throws {PercentError} `LONE_SURROGATE` in a name or a value to set
 */
export function editQuery(url: string, options: EditOptions): string {
  checkString(url, 'The URL')
  const changes = editing(checked(options, EDIT_OPTIONS))
  try {
    return rewriteText(url, 'editUrl', changes)
  } catch (error) {
    throw asTooLarge(error)
  }
}

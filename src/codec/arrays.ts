// Many strings in one call. They are joined, converted at once and cut apart, which saves two calls into the
// runtime for each. A NUL stands between them, so no escape or surrogate pair spans two.
import { DISPLAY, WINDOW } from '../engine/flags.ts'
import { convertRows } from '../engine/rows.ts'
import type { Rule } from '../engine/rule.ts'
import { relocate } from './errors.ts'
import { checkCharset } from './legacy/option.ts'
import { kindOf } from './options/arguments.ts'
import type { DecodeOptions, EncodeOptions } from './options/types.ts'
import { decoding, encoding } from './strings.ts'
import { decodeString, encodeString } from './text/routes.ts'

type Row = string | null | undefined

/** A string for each string; `null` and `undefined` pass through. */
type Converted<Rows extends readonly Row[]> = (Rows[number] extends infer One
  ? One extends string
    ? string
    : One
  : never)[]

/** Small enough to stay in the processor's cache. */
const BATCH = WINDOW / 4

/**
 * `encode` for each string of an array, several times as fast on short ones.
 *
 * @throws {PercentError} as `encode` does, with its `row`
 */
export function encodeAll<Rows extends readonly Row[]>(
  texts: Rows,
  options?: EncodeOptions,
): Converted<Rows> {
  const given = encoding.check(options)
  const rule = encoding.compile(given)
  const charset = checkCharset(given?.charset)
  const convert = (text: string) => (charset ? charset.encode(text, rule) : encodeString(text, rule))
  return convertAll(
    texts,
    convert,
    charset ? undefined : encoding.compile(given ?? Object.create(null), '\0'),
  ) as Converted<Rows>
}

/**
 * `decode` for each string of an array, several times as fast on short ones.
 *
 * @throws {PercentError} as `decode` does, with its `row`
 */
export function decodeAll<Rows extends readonly Row[]>(
  texts: Rows,
  options?: DecodeOptions,
): Converted<Rows> {
  const given = decoding.check(options)
  const rule = decoding.compile(given)
  const charset = checkCharset(given?.charset)
  const convert = (text: string) =>
    charset ? charset.decode(text, 0, text.length, rule) : decodeString(text, rule)
  // `display` would escape the NULs.
  return convertAll(texts, convert, charset || rule.flags & DISPLAY ? undefined : rule) as Converted<Rows>
}

function convertAll(
  texts: readonly Row[],
  convert: (text: string) => string,
  joinedRule: Rule | undefined,
): Row[] {
  if (!Array.isArray(texts)) throw new TypeError(`The texts must be an array, not ${kindOf(texts)}`)
  // A plain copy: none of the caller's code runs after this, and the results take the places of the texts.
  const rows: Row[] = [...texts]
  for (let first = 0, end = 0; first < rows.length; first = end) {
    let length = 0
    for (; end < rows.length; end++) {
      const text = rows[end] ?? ''
      if (typeof text !== 'string' || (end > first && length + text.length >= BATCH)) break
      length += text.length + 1
    }
    if (end === first)
      throw new TypeError(`Row ${end} must be a string, null or undefined, not ${kindOf(rows[end])}`)
    if (
      joinedRule &&
      end - first > 1 &&
      convertRows(`${rows.slice(first, end).join('\0')}\0`, joinedRule, rows, first, end)
    )
      continue
    for (let row = first; row < end; row++) {
      const text = rows[row]
      try {
        if (typeof text === 'string') rows[row] = convert(text)
      } catch (error) {
        throw relocate(error, (offset) => ({ offset, row }))
      }
    }
  }
  return rows
}

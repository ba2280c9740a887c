// Many strings in one call. They are joined, converted at once and cut apart, which saves two calls into the
// runtime for each. A separator stands between them, so no escape or surrogate pair spans two.
import { DISPLAY, WINDOW } from '../engine/flags.ts'
import { convertRows, longestRow, SEPARATOR } from '../engine/rows.ts'
import type { Rule } from '../engine/rule.ts'
import { relocate } from './errors.ts'
import { checkCharset } from './legacy/option.ts'
import { kindOf } from './options/arguments.ts'
import { Signature } from './options/signature.ts'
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

/** Rows are joined until they reach this length. That leaves room in the window for the last one. */
const BATCH = WINDOW >> 1

/**
 * Compiles the rule that leaves the separator unescaped. It is separate because a Signature's quickest cache holds only
 * its last rule.
 */
const joining = /* @__PURE__ */ new Signature('encode', [])

/** A few short rows are quicker one by one. */
function isWorthJoining(texts: readonly Row[]): boolean {
  return Array.isArray(texts) && texts.length > (texts[0]?.length > 20 ? 1 : 4)
}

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
  const joinedRule = charset || !isWorthJoining(texts) ? undefined : joining.compile(given, SEPARATOR)
  return convertAll(texts, convert, joinedRule) as Converted<Rows>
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
  // `display` would escape the separators.
  const isJoined = !charset && !(rule.flags & DISPLAY) && isWorthJoining(texts)
  return convertAll(texts, convert, isJoined ? rule : undefined) as Converted<Rows>
}

function convertAll(
  texts: readonly Row[],
  convert: (text: string) => string,
  joinedRule: Rule | undefined,
): Row[] {
  if (!Array.isArray(texts)) throw new TypeError(`The texts must be an array, not ${kindOf(texts)}`)
  const results: Row[] = [...texts]
  if (!joinedRule) {
    for (let row = 0; row < results.length; row++) results[row] = convertRow(results[row], row, convert)
    return results
  }
  const longest = longestRow(joinedRule)
  for (let first = 0, end = 0; first < results.length; first = end) {
    let window = ''
    let hasGaps = false
    for (; end < results.length && window.length < BATCH; end++) {
      const text = texts[end]
      const isGap = text === null || text === undefined
      if (isGap) hasGaps = true
      else if (typeof text !== 'string' || text.length > longest) break
      if (end > first) window += SEPARATOR
      if (!isGap) window += text
    }
    const isDone = end - first > 1 && convertRows(window, end - first, joinedRule, results, first)
    if (isDone && !hasGaps) continue
    if (end === first) end++
    for (let row = first; row < end; row++) {
      const text = texts[row]
      if (!isDone || typeof text !== 'string') results[row] = convertRow(text, row, convert)
    }
  }
  return results
}

function convertRow(text: unknown, row: number, convert: (text: string) => string): Row {
  if (text === null || text === undefined) return text
  if (typeof text !== 'string')
    throw new TypeError(`Row ${row} must be a string, null or undefined, not ${kindOf(text)}`)
  try {
    return convert(text)
  } catch (error) {
    throw relocate(error, (offset) => ({ offset, row }))
  }
}

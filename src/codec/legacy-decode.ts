// Decoding in a legacy charset.
import { DISPLAY, KEEP_SET, PLUS, REPLACE, STRICT } from '../../assembly/layout.ts'
import { PERCENT, PLUS_SIGN, SPACE } from '../engine/ascii.ts'
import type { Rule } from '../engine/rule.ts'
import { isHidden } from '../engine/scalar/hidden.ts'
import type { Charset } from './charset.ts'
import { decodingFault, PercentError } from './errors.ts'
import { codeAt, escapeAt, type Source } from './source.ts'

/** A new array would cost more than decoding a short run, so those share one buffer, with a view for each length. */
const SHORT_RUN = 64
const shortViews = /* @__PURE__ */ viewsOfEachLength(SHORT_RUN)
const oneByte = /* @__PURE__ */ new Uint8Array(1)

function viewsOfEachLength(longest: number): Uint8Array[] {
  const buffer = new ArrayBuffer(longest)
  return Array.from({ length: longest + 1 }, (_, length) => new Uint8Array(buffer, 0, length))
}

/** In a string, raw characters beyond ASCII are text already. In bytes, they belong to the charset. */
export function decodeLegacy(source: Source, rule: Rule, charset: Charset): string {
  const text =
    typeof source === 'string'
      ? source.replace(/[^\x80-\uffff]+/g, (run, start) =>
          decodeRun(source, start, start + run.length, rule, charset),
        )
      : decodeRun(source, 0, source.length, rule, charset)
  return rule.flags & DISPLAY ? text.replace(/(?![\t\n]|\r\n)\p{Cc}/gu, encodeURIComponent) : text
}

/** A trail byte may come unescaped, so a run is unescaped as a whole before the charset reads it. */
function decodeRun(source: Source, from: number, to: number, rule: Rule, charset: Charset): string {
  const { flags } = rule
  const short = to - from <= SHORT_RUN
  const unescaped = short ? shortViews[SHORT_RUN] : new Uint8Array(to - from)
  let length = 0
  let at = from
  while (at < to) {
    const code = codeAt(source, at)
    const byte = escapeAt(source, at, to)
    if (byte < 0 && code === PERCENT && flags & STRICT) break
    unescaped[length++] = byte >= 0 ? byte : code === PLUS_SIGN && flags & PLUS ? SPACE : code
    at += byte >= 0 ? 3 : 1
  }
  const bytes = short ? shortViews[length] : unescaped.subarray(0, length)
  // Every charset starts out reading printable ASCII as it is.
  const isAscii = short && bytes.every((byte) => byte >= SPACE && byte < 0x7f)
  let text: string = isAscii ? Reflect.apply(String.fromCharCode, null, bytes) : charset.decode(bytes, false)
  if (flags & KEEP_SET || (!(flags & REPLACE) && text.includes('\ufffd'))) {
    text = decodeEachCharacter(source, from, at, bytes, rule, charset)
  }
  if (at < to) throw decodingFault(source, at)
  return text
}

/** Feeds the charset a byte at a time, to learn which part of the source each character came from. */
function decodeEachCharacter(
  source: Source,
  from: number,
  to: number,
  bytes: Uint8Array,
  { flags, members }: Rule,
  charset: Charset,
): string {
  let text = ''
  let fault = -1
  let start = from
  let settled = 0
  let written = ''

  /** Takes the characters that the source has given since `start`. */
  function settle(characters: string, end: number, length: number): void {
    // Only gb18030 can spell U+FFFD itself, in four bytes.
    const bad = characters.includes('\ufffd') && bytes.subarray(settled, length).join() !== '132,49,164,55'
    const point = characters.codePointAt(0) ?? 0
    const stays = written.length > 1 && (point < 0x80 ? members[point] : flags & DISPLAY && isHidden(point))
    if (bad && flags & STRICT && fault < 0) fault = start
    text += (bad ? !(flags & REPLACE) : stays) ? written : characters
    start = end
    settled = length
    written = ''
  }

  for (let i = 0, at = from; i < bytes.length; i++) {
    const next = at + (escapeAt(source, at, to) < 0 ? 1 : 3)
    oneByte[0] = bytes[i]
    let characters = charset.decode(oneByte, i + 1 < bytes.length)
    // An ASCII byte that ends a bad sequence is a character of its own.
    if (characters.length > 1 && characters.endsWith(String.fromCharCode(bytes[i])) && bytes[i] < 0x80) {
      settle(characters.slice(0, -1), at, i)
      characters = characters.slice(-1)
    }
    for (; at < next; at++) {
      const code = codeAt(source, at)
      written += code < 0x80 ? String.fromCharCode(code) : `%${code.toString(16).toUpperCase()}`
    }
    if (characters) settle(characters, next, i + 1)
  }
  if (fault < 0) return text
  throw new PercentError('INVALID_CHARSET', `The decoded bytes are not ${charset.name}`, { offset: fault })
}

// Percent-coding in a legacy charset. The tables stay in percent-codec/charset.
import { DISPLAY, KEEP_ESCAPES, KEEP_SET, LOWER_HEX, PLUS, REPLACE, STRICT } from '../../assembly/layout.ts'
import { hexPair, PERCENT, PLUS_SIGN, SPACE } from '../engine/ascii.ts'
import type { Rule } from '../engine/rule.ts'
import { isHidden } from '../engine/scalar/hidden.ts'
import { findLoneSurrogate } from '../engine/scalar/to-utf8.ts'
import { codeAt, decodingFault, loneSurrogate, PercentError } from './errors.ts'

/** A value for the `charset` option. Get one from `charset(label)` in `percent-codec/charset`. */
export interface Charset {
  /** The encoding's name in the Encoding Standard, in lower case. */
  readonly name: string
  /** "Percent-encode after encoding", escaping only `%` and the bytes that are not printable ASCII. */
  escape(text: string): string
  /** Decodes as TextDecoder does, with U+FFFD for bad bytes. With `stream`, more bytes follow. */
  decode(bytes: Uint8Array, stream: boolean): string
}

/** Checks the option. UTF-8 needs no tables, so it counts as no charset. */
export function checkCharset(charset: Charset | undefined): Charset | undefined {
  if (charset === undefined) return undefined
  if (typeof charset?.escape !== 'function' || typeof charset.decode !== 'function') {
    throw new TypeError('The option "charset" must come from charset(label) in percent-codec/charset')
  }
  return charset.name === 'utf-8' ? undefined : charset
}

export function encodeLegacy(text: string, rule: Rule, charset: Charset): string {
  const lone = rule.flags & REPLACE ? -1 : findLoneSurrogate(text)
  if (lone >= 0) throw loneSurrogate(lone)

  const expand = (token: string) => {
    // A character that the charset lacks has become an escaped "&#8224;", as the URL Standard has it.
    if (token.length > 3) return rule.flags & LOWER_HEX ? token.toLowerCase() : token
    const entry =
      rule.expansions[token.length === 1 ? token.charCodeAt(0) : Number.parseInt(token.slice(1), 16)]
    return String.fromCharCode(entry & 0xff, (entry >> 8) & 0xff, (entry >> 16) & 0xff).slice(0, entry >> 24)
  }
  // Escapes are set aside as text: among the bytes, 0x25 may be half of a character.
  const parts = rule.flags & KEEP_ESCAPES ? text.split(/(%[\da-f]{2})/i) : [text]
  return parts
    .map((part, i) => (i & 1 ? part : charset.escape(part).replace(/%26%23\d+%3B|%..|./g, expand)))
    .join('')
}

/** In a string, raw characters beyond ASCII are text already. In bytes, they belong to the charset. */
export function decodeLegacy(source: string | Uint8Array, rule: Rule, charset: Charset): string {
  const text =
    typeof source === 'string'
      ? source.replace(/[^\x80-\uffff]+/g, (run, start) =>
          decodeRun(source, start, start + run.length, rule, charset),
        )
      : decodeRun(source, 0, source.length, rule, charset)
  return rule.flags & DISPLAY ? text.replace(/(?![\t\n]|\r\n)\p{Cc}/gu, encodeURIComponent) : text
}

function escapeAt(source: string | Uint8Array, at: number, to: number): number {
  return codeAt(source, at) === PERCENT && at + 2 < to
    ? hexPair(codeAt(source, at + 1), codeAt(source, at + 2))
    : -1
}

/** A trail byte may come unescaped, so a run is unescaped as a whole before the charset reads it. */
function decodeRun(
  source: string | Uint8Array,
  from: number,
  to: number,
  rule: Rule,
  charset: Charset,
): string {
  const { flags } = rule
  const unescaped = new Uint8Array(to - from)
  let length = 0
  let at = from
  while (at < to) {
    const code = codeAt(source, at)
    const byte = escapeAt(source, at, to)
    if (byte < 0 && code === PERCENT && flags & STRICT) break
    unescaped[length++] = byte >= 0 ? byte : code === PLUS_SIGN && flags & PLUS ? SPACE : code
    at += byte >= 0 ? 3 : 1
  }
  const bytes = length === unescaped.length ? unescaped : unescaped.slice(0, length)
  let text = charset.decode(bytes, false)
  if (flags & KEEP_SET || (!(flags & REPLACE) && text.includes('\ufffd'))) {
    text = decodeEachCharacter(source, from, at, bytes, rule, charset)
  }
  if (at < to) throw decodingFault(source, at)
  return text
}

/** Feeds the charset a byte at a time, to learn which part of the source each character came from. */
function decodeEachCharacter(
  source: string | Uint8Array,
  from: number,
  to: number,
  bytes: Uint8Array,
  { flags, members }: Rule,
  charset: Charset,
): string {
  const one = new Uint8Array(1)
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
    one[0] = bytes[i]
    let characters = charset.decode(one, i + 1 < bytes.length)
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

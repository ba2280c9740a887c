// Legacy charsets. The tables are those of @exodus/bytes: what is checked is the percent-coding around them.
import { TextDecoder } from '@exodus/bytes/encoding.js'
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
import {
  asWritten,
  encodeByte,
  Fault,
  policy,
  rawCharacter,
  SETS,
  separates,
  staysEscaped,
  tokenize,
} from './reference.ts'

/** With every byte escaped, bare digits can only be in the "&#8224;" of a character that the charset lacks. */
export const escapeAll = (text: string, label: string): string =>
  percentEncodeAfterEncoding(label, text, SETS['whatwg-c0'])

export function encodeInCharset(text: string, options): string {
  for (const { 0: character, index } of options.invalid === 'replace' ? [] : text.matchAll(/./gsu)) {
    if (!character.isWellFormed()) throw new Fault('LONE_SURROGATE', index)
    const tokens = tokenize(escapeAll(character, options.charset), false)
    if (read(tokens, { charset: options.charset }) !== character) throw new Fault('INVALID_CHARSET', index)
  }
  const convert = (part) =>
    escapeAll(part, options.charset).replace(/%26%23\d+%3B|%(..)/g, (reference, hex) => {
      if (hex) return encodeByte(String.fromCharCode(Number.parseInt(hex, 16)), options)
      return options.hex === 'lower' ? reference.toLowerCase() : reference
    })
  if (!options.keepEscapes) return convert(text)
  return text.replace(/(%[\da-f]{2})|(?:(?!%[\da-f]{2}).)+/gis, (part, kept) => kept ?? convert(part))
}

const decoders = {}

function read(tokens, options, fatal = false): string | undefined {
  const label = options.charset
  decoders[label] ??= [false, true].map((fatal) => new TextDecoder(label, { fatal }))
  const bytes = tokens.map(({ written, byte }) =>
    written === '+' && rawCharacter('+', options) === ' ' ? 32 : byte,
  )
  try {
    return decoders[label][Number(fatal)].decode(Uint8Array.from(bytes))
  } catch {
    return undefined
  }
}

/** The shortest start that is a character or, with none, the longest that the decoder turns into one U+FFFD. */
function readCharacter(tokens, options) {
  const lengths = [1, 2, 3, 4].filter((length) => length <= tokens.length)
  const length = lengths.find((length) => read(tokens.slice(0, length), options, true))
  if (length) return { length, character: read(tokens.slice(0, length), options) }
  const whole = read(tokens, options)
  const isOneError = (length) =>
    read(tokens.slice(0, length), options) === '\ufffd' &&
    whole === `\ufffd${read(tokens.slice(length), options)}`
  return { length: lengths.findLast(isOneError) }
}

function decodeRun(tokens, options): string {
  // Its shifts make ISO-2022-JP unreadable a character at a time.
  if (options.charset === 'iso-2022-jp') return read(tokens, options)
  const invalid = policy(options)
  let text = ''
  for (let i = 0; i < tokens.length; ) {
    const { at, written, escaped, byte, startsCrLf } = tokens[i]
    const { length, character } = readCharacter(tokens.slice(i, i + 8), options)
    const parts = tokens.slice(i, i + length)
    if (invalid === 'throw' && written === '%') throw new Fault('STRAY_PERCENT', at)
    if (invalid === 'throw' && !character) throw new Fault('INVALID_CHARSET', at)
    if (!character) text += invalid === 'replace' ? '\ufffd' : asWritten(parts)
    else if (!escaped && byte < 0x80) text += startsCrLf ? written : rawCharacter(written, options)
    else if (staysEscaped(character, options)) text += asWritten(parts)
    else if (!separates(character, options)) text += character
    else if (invalid === 'throw') throw new Fault('LINE_BREAK', at)
    else text += asWritten(parts)
    i += length
  }
  return text
}

/** In a string, raw characters beyond ASCII are text already, and split the bytes into runs. */
export function decodeInCharset(input: string, asBytes: boolean, options): string {
  let text = ''
  let run = []
  for (const token of tokenize(input, asBytes)) {
    if (token.byte !== undefined) {
      run.push(token)
    } else {
      text += decodeRun(run, options) + rawCharacter(token.written, options)
      run = []
    }
  }
  return text + decodeRun(run, options)
}

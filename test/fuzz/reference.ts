// The codec, as slowly and plainly as its documentation reads. It shares nothing with src/.
import { percent, utf8 } from './bytes.ts'

const less = (characters, removed) => [...characters].filter((one) => !removed.includes(one)).join('')

const PRINTABLE = String.fromCharCode(...Array(0x7f).keys()).slice(0x20)
const USERINFO = "-._~!$&'()*+,;=:"

/** What each set leaves alone, beside letters and digits. */
export const SETS = {
  unreserved: '-._~',
  component: "-._~!'()*",
  uri: "-._~!'()*#$&+,/:;=?@",
  form: '-._*',
  userinfo: USERINFO,
  segment: `${USERINFO}@`,
  path: `${USERINFO}@/`,
  'path-param': "-._~!$&'()*+,:@",
  query: `${USERINFO}@/?`,
  fragment: `${USERINFO}@/?`,
  'query-param': "-._~!$'()*,:@/?",
  'header-param': '!#$&+-.^_`|~',
  'whatwg-c0': PRINTABLE,
  'whatwg-fragment': less(PRINTABLE, ' "<>`'),
  'whatwg-query': less(PRINTABLE, ' "#<>'),
  'whatwg-special-query': less(PRINTABLE, ' "#<>\''),
  'whatwg-path': less(PRINTABLE, ' "#<>?^`{}'),
  'whatwg-userinfo': less(PRINTABLE, ' "#<>?^`{}/:;=@[\\]|'),
}

/** What the reference throws where the package throws a PercentError. */
export class Fault {
  constructor(
    readonly code: string,
    readonly offset: number,
    readonly details = {},
  ) {}
}

/** An indivisible part of the input, from `at`: what it becomes, or the code of its fault. */
export interface Piece {
  at: number
  output?: string
  fault?: string
}

export function join(pieces: Piece[]): string {
  const bad = pieces.find((piece) => piece.fault)
  if (bad) throw new Fault(bad.fault, bad.at)
  return pieces.map((piece) => piece.output).join('')
}

export const findLoneSurrogate = (text: string) => text.search(/\p{Surrogate}/u)

const spaceIsPlus = (options) => options.plus ?? options.set === 'form'

export function encodeByte(byte: string, options): string {
  const { set = 'unreserved', keep = '', escape: escaped = '' } = options
  let stays = /[a-z\d]/i.test(byte) || SETS[set].includes(byte) || keep.includes(byte)
  if (escaped.includes(byte) || (byte === '%' && options.keepEscapes)) stays = false
  if (spaceIsPlus(options) && byte === ' ') return '+'
  if (spaceIsPlus(options) && byte === '+') stays = false
  if (stays) return byte
  return options.hex === 'lower' ? percent(byte.charCodeAt(0)).toLowerCase() : percent(byte.charCodeAt(0))
}

export function encodePieces(bytes: string, options = {}): Piece[] {
  const whole = [options.keepEscapes && '%[0-9a-fA-F]{2}', options.lines && '\r?\n'].filter(Boolean)
  return Array.from(bytes.matchAll(new RegExp(`(${whole.join('|') || '[]'})|[^]`, 'g')), (match) => ({
    at: match.index,
    output: match[1] ?? encodeByte(match[0], options),
  }))
}

export function checkSurrogates(text: string, options): void {
  const lone = findLoneSurrogate(text)
  if (lone >= 0 && options.invalid !== 'replace') throw new Fault('LONE_SURROGATE', lone)
}

export function encode(text: string, options = {}): string {
  checkSurrogates(text, options)
  return join(encodePieces(utf8(text), options))
}

/** Splits into escapes and single units. Raw text beyond ASCII has no `byte`. */
export function tokenize(input: string, asBytes: boolean) {
  return Array.from(input.matchAll(/%[0-9a-fA-F]{2}|./gs), ({ 0: written, index: at }) => {
    const escaped = written.length === 3
    const code = escaped ? Number.parseInt(written.slice(1), 16) : written.charCodeAt(0)
    const byte = escaped || asBytes || code < 0x80 ? code : undefined
    return { at, written, escaped, byte, startsCrLf: input.startsWith('\r\n', at) }
  })
}

/** Table 3-7 of the Unicode Standard, "Well-Formed UTF-8 Byte Sequences". */
const WELL_FORMED = [
  'c2-df 80-bf',
  'e0-e0 a0-bf 80-bf',
  'e1-ec 80-bf 80-bf',
  'ed-ed 80-9f 80-bf',
  'ee-ef 80-bf 80-bf',
  'f0-f0 90-bf 80-bf 80-bf',
  'f1-f3 80-bf 80-bf 80-bf',
  'f4-f4 80-8f 80-bf 80-bf',
].map((row) => row.split(' ').map((range) => range.split('-').map((hex) => Number.parseInt(hex, 16))))

const fits = (token, [lowest, highest]) => token?.byte >= lowest && token.byte <= highest

/** The character that starts these tokens or, with none, the length of the maximal bad part. */
function readUtf8(tokens) {
  const row = WELL_FORMED.find((ranges) => fits(tokens[0], ranges[0]))
  if (!row) return { length: 1 }
  const misfit = row.findIndex((range, i) => !fits(tokens[i], range))
  if (misfit >= 0) return { length: misfit }
  const bytes = tokens.slice(0, row.length).map((token) => token.byte)
  return { length: row.length, character: Buffer.from(bytes).toString() }
}

const HIDDEN =
  /(?![\u200c\u200d]|\p{Variation_Selector})[%"\\\p{Cc}\u2028\u2029\p{Default_Ignorable_Code_Point}]/u

/** Whether an escaped character stays escaped. */
export function staysEscaped(character: string, { keep = '', display }): boolean {
  return (keep !== '' && `${keep}%`.includes(character)) || (display && HIDDEN.test(character))
}

/** A character that was not escaped. */
export function rawCharacter(character: string, options): string {
  if (character === '+' && spaceIsPlus(options)) return ' '
  return options.display && /^(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]$/u.test(character)
    ? encodeURIComponent(character)
    : character
}

/** Whether an escaped character would split its value, were it decoded. */
export const separates = (character: string, { lines, separators = lines ? '\r\n' : '' }): boolean =>
  separators.includes(character)

/** Raw bytes that cannot stand in text are written as escapes. */
export const asWritten = (tokens) =>
  tokens.map(({ written, escaped, byte }) => (escaped || byte < 0x80 ? written : percent(byte))).join('')

export const policy = (options) => options.invalid ?? (options.display ? 'keep' : 'throw')

/** With `toText`, outputs are text; without, they are unchecked bytes. */
export function decodePieces(input: string, asBytes: boolean, toText: boolean, options = {}): Piece[] {
  const invalid = policy(options)
  const tokens = tokenize(input, asBytes)
  const pieces = []
  let i = 0
  function add(output: string, fault?: string) {
    const { at } = tokens[i]
    pieces.push(fault && invalid === 'throw' ? { at, fault } : { at, output })
  }
  for (let length = 1; i < tokens.length; i += length) {
    const { written, escaped, byte, startsCrLf } = tokens[i]
    length = 1
    if (written === '%') {
      add('%', 'STRAY_PERCENT')
    } else if (toText && byte >= 0x80) {
      const read = readUtf8(tokens.slice(i, i + 4))
      const { character } = read
      length = read.length
      const parts = tokens.slice(i, i + length)
      if (!character) add(invalid === 'replace' ? '\ufffd' : asWritten(parts), 'INVALID_UTF8')
      else if (!parts.some((part) => part.escaped)) add(rawCharacter(character, options))
      else add(staysEscaped(character, options) ? asWritten(parts) : character)
    } else if (!escaped) {
      add(startsCrLf ? written : rawCharacter(written, options))
    } else if (staysEscaped(String.fromCharCode(byte), options)) {
      add(written)
    } else if (separates(String.fromCharCode(byte), options)) {
      add(written, 'LINE_BREAK')
    } else {
      add(String.fromCharCode(byte))
    }
  }
  return pieces
}

export const decode = (text: string, options = {}) => join(decodePieces(text, false, true, options))

/** Bytes in and bytes out. `checked` asks that they be UTF-8, as `display` always does. */
export function bytePieces(
  bytes: string,
  decodes: boolean,
  options = {},
  checked = options.binary === false,
): Piece[] {
  if (!decodes) return encodePieces(bytes, options)
  if (!checked && !options.display) return decodePieces(bytes, true, false, options)
  const pieces = decodePieces(bytes, true, true, options)
  return pieces.map((piece) => (piece.fault ? piece : { at: piece.at, output: utf8(piece.output) }))
}

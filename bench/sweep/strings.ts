// Strings, arrays of them, and legacy charsets.
import querystring from 'node:querystring'
import iconv from 'iconv-lite'
import * as codec from 'percent-codec'
import { charset } from 'percent-codec/charset'
import * as pure from 'percent-codec/pure'
import ourQuerystring from 'percent-codec/querystring'
import { ownCopy, pieces } from '../inputs.ts'
import type { Contest } from './contest.ts'

type Convert = (text: string) => string

const SIZES = [4, 8, 16, 24, 32, 40, 48, 64, 96, 128, 256, 4096]

/** Different pieces of a text, about 30,000 characters in all, as `prepare` writes them. */
export const piecesAs =
  (prepare: Convert = (text) => text) =>
  (text: string, size: number) =>
    pieces(text, size, Math.min(500, Math.ceil(30_000 / size))).map((piece) => ownCopy(prepare(piece)))

const onStrings = (
  call: string,
  peer: string,
  ours: Convert,
  theirs: Convert,
  prepare?: Convert,
): Contest => ({
  call,
  peer,
  unit: 'characters',
  sizes: SIZES,
  inputs: piecesAs(prepare),
  ours,
  theirs,
})

const BUILT_IN = 'The built-in'
const escapeOf = (code: number) => `%${code.toString(16).toUpperCase().padStart(2, '0')}`
const encodeStrictly: Convert = (text) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (character) => escapeOf(character.charCodeAt(0)))
const encodeAsForm: Convert = (text) => new URLSearchParams([['', text]]).toString().slice(1)

function orAsWritten(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

// biome-ignore format: a contest to a row
export const STRINGS = [
  onStrings('`encodeURIComponent`', BUILT_IN, codec.encodeURIComponent, encodeURIComponent),
  onStrings('`decodeURIComponent`', BUILT_IN, codec.decodeURIComponent, decodeURIComponent, encodeURIComponent),
  onStrings('`encodeURI`', BUILT_IN, codec.encodeURI, encodeURI),
  onStrings('`decodeURI`', BUILT_IN, codec.decodeURI, decodeURI, encodeURI),
  onStrings('`encode`', 'The built-in, `replace`', codec.encode, encodeStrictly),
  onStrings('`decode`', BUILT_IN, codec.decode, decodeURIComponent, encodeURIComponent),
  onStrings('`encode`, `component`', BUILT_IN, (text) => codec.encode(text, { set: 'component' }), (text) => encodeURIComponent(text)),
  onStrings('`encode`, `form`', '`URLSearchParams`', (text) => codec.encode(text, { set: 'form' }), encodeAsForm),
  onStrings('`decode`, `plus`', 'A `replace` and the built-in', (text) => codec.decode(text, { plus: true }), (text) => decodeURIComponent(text.replace(/\+/g, ' ')), encodeAsForm),
  onStrings("`decode`, `invalid: 'keep'`", 'The built-in in a `try`', (text) => codec.decode(text, { invalid: 'keep' }), orAsWritten, encodeURIComponent),
  onStrings('`querystring.escape`', "Node's", ourQuerystring.escape, querystring.escape),
  onStrings('`querystring.unescape`', "Node's", ourQuerystring.unescape, querystring.unescape, encodeURIComponent),
  onStrings('`encodeURIComponent` without Wasm', BUILT_IN, pure.encodeURIComponent, encodeURIComponent),
  onStrings('`decode` without Wasm', BUILT_IN, pure.decode, decodeURIComponent, encodeURIComponent),
]

/** The same text as V8 stores a slice, a joined string and a property's name. */
const STORED_AS: Convert[] = [
  (text) => text,
  (text) => ownCopy(`${text}and more`).slice(0, text.length),
  (text) => text.slice(0, 2) + text.slice(2),
  (text) => Object.keys({ [text]: 0 })[0],
]

/** V8 compiles slower code once it has seen many kinds of string, and keeps it, so these contests must come last. */
export const MIXED_STRINGS = STRINGS.slice(0, 2).map(
  (contest): Contest => ({
    ...contest,
    call: `${contest.call}, mixed strings`,
    inputs: (text, size) => contest.inputs(text, size).map((piece, i) => STORED_AS[i % 4](piece as string)),
  }),
)

export function inGroups<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  )
}

export const ARRAYS = [16, 64].flatMap((length): Contest<string[]>[] => {
  const shared = { peer: BUILT_IN, unit: 'rows', sizes: [1, 2, 3, 5, 10, 100] }
  const rowsAs = (prepare?: Convert) => (text: string, size: number) =>
    inGroups(piecesAs(prepare)(text, length), size)
  return [
    {
      ...shared,
      call: `\`encodeAll\`, rows of ${length}`,
      inputs: rowsAs(),
      ours: (rows) => codec.encodeAll(rows, { set: 'component' }),
      theirs: (rows) => rows.map((row) => encodeURIComponent(row)),
    },
    {
      ...shared,
      call: `\`decodeAll\`, rows of ${length}`,
      inputs: rowsAs(encodeURIComponent),
      ours: (rows) => codec.decodeAll(rows),
      theirs: (rows) => rows.map((row) => decodeURIComponent(row)),
    },
  ]
})

const ESCAPES = Array.from({ length: 256 }, (_, byte) =>
  /[\w.~-]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : escapeOf(byte),
)

const digitOf = (code: number) => (code & 15) + (code >> 6) * 9

function inCharset(label: string, samples: RegExp): Contest[] {
  const options = { charset: charset(label) }
  const encode: Convert = (text) => {
    let encoded = ''
    for (const byte of iconv.encode(text, label)) encoded += ESCAPES[byte]
    return encoded
  }
  const decode: Convert = (text) => {
    const bytes = Buffer.allocUnsafe(text.length)
    let length = 0
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i)
      bytes[length++] =
        code === 0x25 ? digitOf(text.charCodeAt(++i)) * 16 + digitOf(text.charCodeAt(++i)) : code
    }
    return iconv.decode(bytes.subarray(0, length), label)
  }
  // What the charset lacks becomes a "?".
  const fitted: Convert = (text) => decode(encode(text))
  const peer = 'iconv-lite and a loop'
  return [
    onStrings(`\`encode\`, ${label}`, peer, (text) => codec.encode(text, options), encode, fitted),
    onStrings(`\`decode\`, ${label}`, peer, (text) => codec.decode(text, options), decode, encode),
  ].map((contest) => ({ ...contest, sizes: [2, 8, 32, 128, 2000, 50_000], samples, floor: 0.9 }))
}

export const CHARSETS = [
  ...inCharset('gbk', /zh|chinese|urls/),
  ...inCharset('shift_jis', /zh|chinese/),
  ...inCharset('windows-1252', /fr/),
  ...inCharset('windows-1251', /ru/),
]

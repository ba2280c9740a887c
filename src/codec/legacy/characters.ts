// Finds the bytes of each character. TextDecoder does not report them, and they are needed to keep or place bad input.
// https://encoding.spec.whatwg.org/#legacy-multi-byte-chinese-(simplified)-encodings and the sections after it

/** The bytes of a text, one at a time. Setting `at` takes some back. */
export interface Cursor {
  at: number
  /** The last shift of ISO-2022-JP, as an index into SHIFTS. */
  shift: number
  /** The next byte, or -1 at the end. */
  take(): number
}

/** Takes the rest of the character that starts with `lead`. Gives its one or two UTF-16 units, low half first. */
export type ReadCharacter = (lead: number, cursor: Cursor) => number

// No charset gives a lone surrogate, so such values can stand for what is not a character.
export const BAD = 0xd800
/** The bytes were a shift: an ISO-2022-JP sequence that says how to read what follows. */
export const SHIFTED = 0xd801
/** These bytes have not been looked up yet, or are only the start of a character. */
export const UNKNOWN = 0xd802

const ESC = 0x1b
/** The two bytes after ESC that shift to ASCII, Roman, katakana and, in two spellings, two-byte characters. */
const SHIFTS = [0x2842, 0x284a, 0x2849, 0x2440, 0x2442]
const FIRST_PAIR_SHIFT = 3

// The Encoding Standard gives each four-byte sequence of gb18030 a number, which it calls a pointer.
const LAST_BMP_POINTER = 39_419
const FIRST_ASTRAL_POINTER = 189_000
const REPLACEMENT_POINTER = 39_417

const within = (byte: number, lowest: number, highest: number) => byte >= lowest && byte <= highest

const isMultiByte = (name: string) => /^(?:gb|big5|euc|shift_jis|iso-2022)/.test(name)

/**
 * An empty table of what each sequence of bytes means. A single byte is its own index, and a pair's is
 * `lead << 8 | trail`. Longer sequences, and those after a shift, use indices that no such pair has.
 */
export function characterTable(name: string): Int32Array {
  return new Int32Array(isMultiByte(name) ? 0x10001 + LAST_BMP_POINTER : 0x100).fill(UNKNOWN)
}

/** `text` is the encoding's own decoder. It is asked once about each sequence, and `known` keeps the answer. */
export function characterReader(
  name: string,
  text: (bytes: Uint8Array) => string,
  known: Int32Array,
): ReadCharacter {
  function learn(key: number, ...bytes: number[]): number {
    const units = text(Uint8Array.from(bytes))
    known[key] = units.includes('\ufffd') ? BAD : units.charCodeAt(0) | (units.charCodeAt(1) << 16)
    return known[key]
  }

  const single = (byte: number) => (known[byte] === UNKNOWN ? learn(byte, byte) : known[byte])

  /** If the pair is bad and its second byte is ASCII, that byte is left to be read as a character. */
  function pair(lead: number, cursor: Cursor, prefix?: number): number {
    const { at } = cursor
    const trail = cursor.take()
    if (trail < 0) return BAD
    const key = ((prefix ? lead & 0x7f : lead) << 8) | trail
    if (known[key] === UNKNOWN) learn(key, ...(prefix ? [prefix] : []), lead, trail)
    if (known[key] === BAD && trail < 0x80) cursor.at = at
    return known[key]
  }

  const doubleByte: ReadCharacter = (lead, cursor) =>
    within(lead, 0x81, 0xfe) ? pair(lead, cursor) : single(lead)

  const shiftJis: ReadCharacter = (lead, cursor) =>
    within(lead, 0x81, 0x9f) || within(lead, 0xe0, 0xfc) ? pair(lead, cursor) : single(lead)

  const eucJp: ReadCharacter = (lead, cursor) => {
    if (lead === 0x8f) {
      const { at } = cursor
      const second = cursor.take()
      if (within(second, 0xa1, 0xfe)) return pair(second, cursor, lead)
      cursor.at = at
    }
    return within(lead, 0x8e, 0x8f) || within(lead, 0xa1, 0xfe) ? pair(lead, cursor) : single(lead)
  }

  const gb18030: ReadCharacter = (lead, cursor) => {
    if (!within(lead, 0x81, 0xfe)) return single(lead)
    const { at } = cursor
    const second = cursor.take()
    if (!within(second, 0x30, 0x39)) {
      cursor.at = at
      return pair(lead, cursor)
    }
    const third = cursor.take()
    const fourth = within(third, 0x81, 0xfe) ? cursor.take() : Math.min(third, 0)
    if (!within(fourth, 0x30, 0x39)) {
      if (fourth >= 0) cursor.at = at
      return BAD
    }
    const pointer = (((lead - 0x81) * 10 + second - 0x30) * 126 + third - 0x81) * 10 + fourth - 0x30
    if (pointer === REPLACEMENT_POINTER) return 0xfffd
    if (pointer <= LAST_BMP_POINTER) {
      const key = 0x10000 + pointer
      return known[key] === UNKNOWN ? learn(key, lead, second, third, fourth) : known[key]
    }
    const astral = pointer - FIRST_ASTRAL_POINTER
    return within(astral, 0, 0xfffff) ? 0xd800 | (astral >> 10) | ((0xdc00 | (astral & 0x3ff)) << 16) : BAD
  }

  const iso2022Jp: ReadCharacter = (lead, cursor) => {
    const { at, shift } = cursor
    if (lead === ESC) {
      const next = SHIFTS.indexOf((cursor.take() << 8) | cursor.take())
      if (next < 0) cursor.at = at
      else cursor.shift = next
      return next < 0 ? BAD : SHIFTED
    }
    const shifted = SHIFTS[shift]
    if (shift < FIRST_PAIR_SHIFT) {
      const key = (shift << 8) | lead
      return known[key] === UNKNOWN ? learn(key, ESC, shifted >> 8, shifted & 0xff, lead) : known[key]
    }
    const trail = within(lead, 0x21, 0x7e) ? cursor.take() : -1
    if (trail === ESC) cursor.at = at
    if (!within(trail, 0x21, 0x7e)) return BAD
    const key = (lead << 8) | trail
    return known[key] === UNKNOWN ? learn(key, ESC, shifted >> 8, shifted & 0xff, lead, trail) : known[key]
  }

  if (!isMultiByte(name)) return single
  if (name.startsWith('gb')) return gb18030
  if (name === 'iso-2022-jp') return iso2022Jp
  return name === 'shift_jis' ? shiftJis : name === 'euc-jp' ? eucJp : doubleByte
}

import { RULE_EXPANSIONS, RULE_FLAGS, RULE_GUARD, RULE_SIZE } from '../../assembly/portable/bytes/layout.ts'
import { PERCENT, PLUS_SIGN, SPACE } from './ascii.ts'
import { DISPLAY, KEEP_HIGH, KEEP_STRAYS, LOWER_HEX, PLUS, STRICT, UTF8 } from './flags.ts'

export const MEMBER = 1
export const GUARDED = 2

/** A set of ASCII characters in 128 bits: byte `code & 15` has bit `code >> 4`. */
export function bitsOf(characters: string): Int32Array {
  const bits = new Int32Array(4)
  for (let i = 0; i < characters.length; i++) {
    const code = characters.charCodeAt(i)
    bits[(code & 15) >> 2] |= 1 << ((code & 3) * 8 + (code >> 4))
  }
  return bits
}

/** A conversion, compiled into the tables that the kernels read. */
export class Rule {
  /** The rule as it lies in memory: see assembly/portable/bytes/layout.ts. */
  readonly words: Int32Array
  /** For each byte: MEMBER, GUARDED or 0. */
  readonly members = new Uint8Array(256)
  /** What each byte is encoded as: up to three characters, low byte first, then their number. */
  readonly expansions: Int32Array
  /** The most bytes that one byte can become. */
  readonly growth: number
  readonly refusesStrays: boolean

  /**
   * `set` lists the ASCII characters to leave alone: unescaped when encoding, escaped when decoding.
   * `guard` lists others, for the flag GUARD. `builtIn` is the runtime's URI function that does the same.
   */
  constructor(
    readonly decodes: boolean,
    readonly flags: number,
    set: string,
    guard = '',
    readonly builtIn?: (text: string) => string,
  ) {
    this.growth = decodes && !(flags & (DISPLAY | UTF8)) ? 1 : 3
    this.refusesStrays = (flags & (STRICT | KEEP_STRAYS)) === STRICT
    if (flags & KEEP_HIGH) this.members.fill(MEMBER, 0x80)
    for (let i = 0; i < guard.length; i++) this.members[guard.charCodeAt(i)] = GUARDED
    for (let i = 0; i < set.length; i++) this.members[set.charCodeAt(i)] = MEMBER
    this.words = new Int32Array((decodes ? RULE_EXPANSIONS : RULE_SIZE) >> 2)
    this.words.set(bitsOf(set))
    this.words.set(bitsOf(guard), RULE_GUARD >> 2)
    this.words[RULE_FLAGS >> 2] = flags

    const digits = flags & LOWER_HEX ? '0123456789abcdef' : '0123456789ABCDEF'
    this.expansions = this.words.subarray(RULE_EXPANSIONS >> 2)
    for (let byte = 0; byte < this.expansions.length; byte++) {
      this.expansions[byte] = this.members[byte]
        ? (byte === SPACE && flags & PLUS ? PLUS_SIGN : byte) | (1 << 24)
        : PERCENT | (digits.charCodeAt(byte >> 4) << 8) | (digits.charCodeAt(byte & 15) << 16) | (3 << 24)
    }
  }
}

import { PERCENT, PLUS_SIGN, SPACE } from './ascii.ts'
import { DISPLAY, KEEP_HIGH, KEEP_STRAYS, LOWER_HEX, PLUS, STRICT, UTF8 } from './flags.ts'

export const MEMBER = 1
export const GUARDED = 2

/** A conversion, compiled into the tables that the kernels read. */
export class Rule {
  /** The set and then the guard, in 128 bits each: byte `code & 15` has bit `code >> 4`. */
  readonly masks = new Int32Array(8)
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
    const characters = guard + set
    for (let i = 0; i < characters.length; i++) {
      const code = characters.charCodeAt(i)
      this.members[code] = i < guard.length ? GUARDED : MEMBER
      this.masks[(i < guard.length ? 4 : 0) + ((code & 15) >> 2)] |= 1 << ((code & 3) * 8 + (code >> 4))
    }

    const digits = flags & LOWER_HEX ? '0123456789abcdef' : '0123456789ABCDEF'
    this.expansions = new Int32Array(decodes ? 0 : 256)
    for (let byte = 0; byte < this.expansions.length; byte++) {
      this.expansions[byte] = this.members[byte]
        ? (byte === SPACE && flags & PLUS ? PLUS_SIGN : byte) | (1 << 24)
        : PERCENT | (digits.charCodeAt(byte >> 4) << 8) | (digits.charCodeAt(byte & 15) << 16) | (3 << 24)
    }
  }
}

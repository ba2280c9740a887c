import { DISPLAY, LOWER_HEX, PLUS, UTF8 } from '../../assembly/layout.ts'
import { PERCENT, PLUS_SIGN, SPACE } from './ascii.ts'

/** One of the runtime's four URI functions. */
export type BuiltIn = (text: string) => string

/** A conversion, compiled into the tables that the kernels read. */
export class Rule {
  /** The set as a 128-bit mask: byte `code & 15` has bit `code >> 4`. */
  readonly mask: Int32Array
  /** 1 for each member of the set. */
  readonly members: Uint8Array
  /** What each byte is encoded as: up to three characters, low byte first, then their number. */
  readonly expansions: Int32Array
  /** The most bytes that one byte can become. */
  readonly growth: number

  /** `set` lists the ASCII characters to leave alone: unescaped when encoding, escaped when decoding. */
  constructor(
    readonly decodes: boolean,
    readonly flags: number,
    set: string,
    readonly builtIn?: BuiltIn,
  ) {
    this.growth = decodes && !(flags & (DISPLAY | UTF8)) ? 1 : 3
    this.mask = new Int32Array(4)
    this.members = new Uint8Array(256)
    for (let i = 0; i < set.length; i++) {
      const code = set.charCodeAt(i)
      this.members[code] = 1
      this.mask[(code & 15) >> 2] |= 1 << ((code & 3) * 8 + (code >> 4))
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

// The option `charset`. Its value carries the code for legacy charsets, so only a bundle that uses one holds that code.
import type { Rule } from '../../engine/rule.ts'
import type { Source } from '../source.ts'

/** A value for the `charset` option. Get one from `charset(label)` in `percent-codec/charset`. */
export interface Charset {
  /** The encoding's name in the Encoding Standard, in lower case. */
  readonly name: string
  readonly [Symbol.toStringTag]: 'Charset'
}

/** The functions that a Charset carries. No result depends on an earlier call. */
export interface LegacyCodec {
  readonly name: string
  encode(text: string, rule: Rule): string
  /** In a string, raw characters beyond ASCII are text already. In bytes, they belong to the charset. */
  decode(source: Source, from: number, to: number, rule: Rule): string
  /** Reads bytes and leaves their escapes alone, with U+FFFD for bad ones. */
  text(bytes: Uint8Array): string
}

/** A global symbol, so that a Charset also works with the pure entry and the CommonJS build. */
const CODEC = /* @__PURE__ */ Symbol.for('percent-codec.LegacyCodec')

export function asCharset(codec: LegacyCodec): Charset {
  return Object.freeze({
    name: codec.name,
    [Symbol.toStringTag]: 'Charset' as const,
    [CODEC]: Object.freeze(codec),
  })
}

/** Checks the option. UTF-8 needs no tables, so it counts as no charset. */
export function checkCharset(charset: Charset | undefined): LegacyCodec | undefined {
  if (charset === undefined) return undefined
  const codec = (charset as { [CODEC]?: LegacyCodec } | null)?.[CODEC]
  if (!codec)
    throw new TypeError('The option "charset" must come from charset(label) in percent-codec/charset')
  return codec.name === 'utf-8' ? undefined : codec
}

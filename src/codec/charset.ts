/** A value for the `charset` option. Get one from `charset(label)` in `percent-codec/charset`. */
export interface Charset {
  /** The encoding's name in the Encoding Standard, in lower case. */
  readonly name: string
  /** "Percent-encode after encoding": escapes `printables`, and the bytes that are not printable ASCII. */
  escape(text: string, printables: string, plus: boolean): string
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

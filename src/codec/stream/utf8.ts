// Strings to UTF-8 and back, by the runtime. jsdom has no TextEncoder or TextDecoder, so there the URI functions
// do it, with `escape` and `unescape` to turn each escape into one byte.

let encoder: TextEncoder | undefined

/** Lone surrogates become U+FFFD. */
export function utf8Bytes(text: string): Uint8Array {
  if (globalThis.TextEncoder) {
    encoder ??= new TextEncoder()
    return encoder.encode(text)
  }
  const escaped = encodeURIComponent(text.replace(/\p{Surrogate}/gu, '\ufffd'))
  return Uint8Array.from(unescape(escaped), (byte) => byte.charCodeAt(0))
}

/** The bytes must be valid UTF-8. */
export function utf8Text(bytes: Uint8Array): string {
  if (globalThis.TextDecoder) return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)
  return decodeURIComponent(escape(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')))
}

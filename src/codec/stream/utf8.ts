// The runtime's own UTF-8, for the paths where transcoding in a kernel would not pay.

const encoder = /* @__PURE__ */ new TextEncoder()

/** Lone surrogates become U+FFFD. */
export function utf8Bytes(text: string): Uint8Array {
  return encoder.encode(text)
}

export function utf8Text(bytes: Uint8Array): string {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)
}

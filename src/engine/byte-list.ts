export function concat(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0))
  let at = 0
  for (const part of parts) {
    whole.set(part, at)
    at += part.length
  }
  return whole
}

/** A growable buffer of bytes. It is meant to be reused, since allocating costs more than encoding or decoding. */
export class ByteList {
  bytes = new Uint8Array(0)
  length = 0

  /** Makes room for `count` more bytes, and returns the memory to write them to. */
  reserve(count: number): Uint8Array<ArrayBuffer> {
    if (this.length + count > this.bytes.length) {
      // Growing generously is cheap: unused pages cost nothing, whereas each old array stays until it is collected.
      const larger = new Uint8Array((this.length + count) * 2)
      larger.set(this.view())
      this.bytes = larger
    }
    return this.bytes
  }

  push(byte: number): void {
    this.reserve(1)[this.length++] = byte
  }

  append(source: Uint8Array): void {
    this.reserve(source.length).set(source, this.length)
    this.length += source.length
  }

  /** Forgets the first `count` bytes. */
  shift(count: number): void {
    this.bytes.copyWithin(0, count, this.length)
    this.length -= count
  }

  /** The contents, valid until the next change. */
  view(): Uint8Array<ArrayBuffer> {
    return this.bytes.subarray(0, this.length)
  }
}

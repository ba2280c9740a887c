// Loops over bytes that take four at a time. For a cell, a call into the runtime costs more than the work.

export function wordsOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
}

const ONES = 0x01010101

/** The first place before `end` that holds `a`, `b` or a byte less than `below`; failing that, `end`. */
export function find(words: DataView, at: number, end: number, a: number, b: number, below: number): number {
  const as = Math.imul(a, ONES)
  const bs = Math.imul(b, ONES)
  const belows = Math.imul(below, ONES)
  for (; at + 4 <= end; at += 4) {
    // All three are ASCII, and the subtraction first borrows at the lowest byte that is sought.
    const word = words.getInt32(at, true)
    const found = (((word ^ as) - ONES) | ((word ^ bs) - ONES) | (word - belows)) & ~word & 0x80808080
    if (found !== 0) return at + ((31 - Math.clz32(found & -found)) >> 3)
  }
  for (; at < end; at++) {
    const byte = words.getUint8(at)
    if (byte === a || byte === b || byte < below) break
  }
  return at
}

export function copy(source: DataView, from: number, to: number, target: DataView, out: number): void {
  const shift = out - from
  if (to - from < 8) {
    for (; from < to; from++) target.setUint8(from + shift, source.getUint8(from))
    return
  }
  // The last step overlaps the one before it.
  for (const last = to - 8; ; from = Math.min(from + 8, last)) {
    target.setInt32(from + shift, source.getInt32(from, true), true)
    target.setInt32(from + shift + 4, source.getInt32(from + 4, true), true)
    if (from === last) return
  }
}

export function count(words: DataView, byte: number): number {
  const sought = Math.imul(byte, ONES)
  const end = words.byteLength
  let total = 0
  for (let at = 0; at < end % 4; at++) if (words.getUint8(at) === byte) total++
  for (let at = end % 4; at < end; at += 4) {
    // The lowest bit of each byte that matches is set, and the product adds the four up.
    const word = words.getInt32(at, true) ^ sought
    const found = (~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & ONES
    total += Math.imul(found, ONES) >>> 24
  }
  return total
}

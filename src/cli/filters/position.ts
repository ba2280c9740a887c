import { isAscii } from 'node:buffer'
import { LF } from '../../engine/ascii.ts'

/** Below this mean length of line, reading every byte beats searching for each end. */
const SHORT_LINE = 96

/** The line and column that a text has reached. */
export class Position {
  line = 1
  column = 1
  private shortLines = false

  advance(bytes: Buffer): void {
    const lines = this.shortLines ? countByWords(bytes) : countBySearch(bytes)
    this.shortLines = lines * SHORT_LINE > bytes.length
    this.line += lines
    if (lines > 0) this.column = 1
    this.column += countCharacters(lines > 0 ? bytes.subarray(bytes.lastIndexOf(LF) + 1) : bytes)
  }
}

function countBySearch(bytes: Buffer): number {
  let count = 0
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) count++
  return count
}

function countByWords(bytes: Buffer): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const end = bytes.length & ~3
  let count = 0
  for (let at = 0; at < end; at += 4) {
    // The lowest bit of a byte is set where the byte was LF, and the product adds the four up.
    const word = view.getInt32(at, true) ^ 0x0a0a0a0a
    const found = (~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & 0x01010101
    count += Math.imul(found, 0x01010101) >>> 24
  }
  return count + countBySearch(bytes.subarray(end))
}

function countCharacters(bytes: Buffer): number {
  let count = bytes.length
  if (isAscii(bytes)) return count
  for (let i = 0; i < bytes.length; i++) count -= (bytes[i] >> 7) & ~(bytes[i] >> 6) & 1
  return count
}

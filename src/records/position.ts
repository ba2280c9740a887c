import { isAscii } from 'node:buffer'
import { LF, lanesEqual } from '../engine/ascii.ts'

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
  let lines = 0
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) lines++
  return lines
}

function countByWords(bytes: Buffer): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const end = bytes.length & ~3
  let lines = countBySearch(bytes.subarray(end))
  // The product adds up the four lanes.
  for (let at = 0; at < end; at += 4)
    lines += Math.imul(lanesEqual(words.getInt32(at, true), LF) >>> 7, 0x01010101) >>> 24
  return lines
}

function countCharacters(bytes: Buffer): number {
  let characters = bytes.length
  if (isAscii(bytes)) return characters
  for (let i = 0; i < bytes.length; i++) characters -= (bytes[i] >> 7) & ~(bytes[i] >> 6) & 1
  return characters
}

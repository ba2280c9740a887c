import { findLoneSurrogate } from '../../engine/memory.ts'
import { plainBytes } from '../options/arguments.ts'
import type { Source } from '../source.ts'
import { utf8Bytes, utf8Text } from './utf8.ts'

/** One chunk of a stream, as bytes. */
export interface Chunk {
  bytes: Uint8Array
  /** The stream offset at which `bytes` end. */
  end: number
  /**
   * The stream offset of a position in `bytes`. A negative position lies in the tail of the chunk before, and counts
   * one unit for each byte.
   */
  offsetOf(position: number): number
  /** A lone surrogate stands at `end`. */
  cutShort: boolean
}

export const NOT_A_STRING = 'A chunk that is not a string'

export const endsMidPair = (chunk: Source) =>
  typeof chunk === 'string' && (chunk.charCodeAt(chunk.length - 1) & 0xfc00) === 0xd800

/** Turns a stream's chunks into bytes, rejoining a surrogate pair that two strings share. */
export class ChunkReader {
  private offset = 0
  private highSurrogate = ''

  constructor(private readonly replace: boolean) {}

  /** May give two chunks: if bytes follow half of a surrogate pair, that half comes first, as a chunk of its own. */
  read(chunk: string | Uint8Array): Chunk[] {
    if (typeof chunk === 'string') {
      const text = this.highSurrogate + chunk
      const whole = endsMidPair(text) ? text.length - 1 : text.length
      this.highSurrogate = text.slice(whole)
      return [this.readText(text.slice(0, whole))]
    }
    const bytes = plainBytes(chunk, NOT_A_STRING)
    if (bytes.length === 0) return []
    const waiting = this.end()
    const start = this.offset
    this.offset += bytes.length
    const offsetOf = (position: number) => start + position
    return [...waiting, { bytes, end: this.offset, offsetOf, cutShort: false }]
  }

  /** Counts a chunk that the caller has dealt with itself. */
  skip(length: number): void {
    this.offset += length
  }

  end(): Chunk[] {
    const waiting = this.highSurrogate
    this.highSurrogate = ''
    return waiting ? [this.readText(waiting)] : []
  }

  /** Whether the next character is known to lie beyond ASCII. */
  get midPair(): boolean {
    return this.highSurrogate !== ''
  }

  private readText(text: string): Chunk {
    const start = this.offset
    this.offset += text.length
    const lone = this.replace ? -1 : findLoneSurrogate(text)
    const bytes = utf8Bytes(lone < 0 ? text : text.slice(0, lone))
    const offsetOf = (at: number) => start + (at > 0 ? utf8Text(bytes.subarray(0, at)).length : at)
    return { bytes, end: lone < 0 ? this.offset : start + lone, offsetOf, cutShort: lone >= 0 }
  }
}

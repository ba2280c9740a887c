import { concat } from '../../engine/byte-list.ts'
import { convertTextToView, convertToView } from '../../engine/convert.ts'
import { Fault } from '../../engine/fault.ts'
import { DISPLAY, REPLACE, WINDOW } from '../../engine/flags.ts'
import { type ByteGatherer, gatherBytes } from '../../engine/gather-bytes.ts'
import type { Rule } from '../../engine/rule.ts'
import { addValue } from '../bytes.ts'
import { tailStart } from '../cuts.ts'
import { loneSurrogate, relocate } from '../errors.ts'
import { plainBytes } from '../options/arguments.ts'
import { type Chunk, ChunkReader, endsMidPair, NOT_A_STRING } from './chunks.ts'

/** This many bytes of a chunk are always enough to finish the tail that the chunk before it left. */
const JOINT = 32

/** Receives at most one array for each call to `write` or `end`. */
export type Emit = (bytes: Uint8Array<ArrayBuffer>) => void

/** Makes a chunk of output from a view of the engine's memory. */
type Copy = (view: Uint8Array, isFromString: boolean) => Uint8Array<ArrayBuffer>

/**
 * The core of every stream. Its output and errors do not depend on how the input is split: before
 * it throws, it emits all that precedes the fault.
 */
export class Incremental {
  private readonly reader: ChunkReader
  private tail: Uint8Array = new Uint8Array(0)
  /** The stream offset at which the tail ends. */
  private offset = 0

  constructor(
    private readonly rule: Rule,
    private readonly copy: Copy = (view) => view.slice(),
  ) {
    this.reader = new ChunkReader((rule.flags & (REPLACE | DISPLAY)) !== 0)
  }

  write(chunk: string | Uint8Array, emit: Emit): void {
    const view = this.tail.length === 0 && !this.reader.midPair ? this.convertAlone(chunk) : undefined
    if (view === undefined) this.convert(this.reader.read(chunk), this.reader.midPair, emit)
    else if (view.length > 0) emit(this.copy(view, typeof chunk === 'string'))
  }

  end(emit: Emit): void {
    this.convert(this.reader.end(), true, emit)
  }

  /** A fast path for the usual short write. Gives undefined for a chunk that is long, has a fault, or leaves a tail. */
  private convertAlone(chunk: string | Uint8Array): Uint8Array | undefined {
    const { rule } = this
    const source = typeof chunk === 'string' ? chunk : plainBytes(chunk, NOT_A_STRING)
    const { length } = source
    if (length > WINDOW || endsMidPair(source) || tailStart(source, 0, rule) < length) return undefined
    const view =
      typeof source === 'string' ? convertTextToView(source, rule) : convertToView(source, length, rule)
    if (view === undefined || view instanceof Fault) return undefined
    this.reader.skip(length)
    return view
  }

  private convert(chunks: Chunk[], settleTail: boolean, emit: Emit): void {
    let failure: unknown
    const bytes = gatherBytes(this.rule, (output) => {
      try {
        for (const chunk of chunks) {
          this.add(output, chunk)
          if (!chunk.cutShort) continue
          this.addTail(output)
          throw loneSurrogate(chunk.end)
        }
        if (settleTail) this.addTail(output)
      } catch (error) {
        failure = error
      }
    })
    if (bytes.length > 0) emit(bytes)
    if (failure) throw failure
  }

  /** Only the head of a chunk is joined to the tail, which saves copying the rest. */
  private add(output: ByteGatherer, { bytes, end, offsetOf }: Chunk): void {
    let from = 0
    if (this.tail.length > 0) {
      const held = this.tail.length
      const joint = concat([this.tail, bytes.subarray(0, JOINT)])
      from = this.addSettled(output, joint, 0, (position) => offsetOf(position - held)) - held
      if (bytes.length <= JOINT) from = bytes.length
    }
    if (from < bytes.length) this.addSettled(output, bytes, from, offsetOf)
    this.offset = end
  }

  /** Converts all but an unfinished tail, keeps that, and returns where it starts. */
  private addSettled(
    output: ByteGatherer,
    bytes: Uint8Array,
    from: number,
    offsetOf: Chunk['offsetOf'],
    to = tailStart(bytes, from, this.rule),
  ): number {
    try {
      addValue(output, bytes, from, to)
    } catch (error) {
      throw relocate(error, (position) => ({ offset: offsetOf(position) }))
    }
    this.tail = bytes.slice(to)
    return to
  }

  private addTail(output: ByteGatherer): void {
    const { tail } = this
    this.addSettled(output, tail, 0, (position) => this.offset - tail.length + position, tail.length)
  }
}

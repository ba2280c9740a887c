// Spreads one file over threads. They take its blocks in rotation, and the main thread takes its share.
//
// A worker assumes that its block starts at a record, and that the header or `#Fields` line in force has not changed.
// The main thread checks that when the block's turn comes. If the assumption was wrong, or the block has a fault, it
// converts the block itself. So the output and the errors are the same as with one thread.
import type { Choice } from '../../engine/records/program.ts'
import type { Consumer, Filter } from '../../records/filter.ts'
import { type Block, type Converted, feedBlock, type ReadAt } from './block.ts'

/** How many blocks another thread may be ahead. Each has its own room for output, so memory does not grow. */
export const SLOTS = 2
/** How far to look for a record's end when cutting a block. If there is none, the main thread converts both sides. */
const REACH = 16 * 1024

/** Another thread. */
export interface Converter {
  readonly outputs: readonly Uint8Array[]
  readonly isFree: boolean
  convert(fd: number, block: Block, choice: Choice, slot: number): Promise<Converted | undefined>
  /** Throws if the thread has died. */
  check(): void
}

export interface Spread {
  filter: Filter
  /** Takes output, as the filter's own consumer does. */
  consume: Consumer
  others: readonly Converter[]
  blockSize: number
  /** The byte that ends a record. */
  recordEnd: number
  /** Called after each block. It lets the event loop run. */
  afterBlock(length: number): Promise<unknown>
}

interface Turn extends Block {
  loan?: { other: Converter; slot: number; choice: Choice; result: Promise<Converted | undefined> }
}

/** Converts a span of a file. */
export async function spread(work: Spread, fd: number, read: ReadAt, span: Block): Promise<void> {
  const { filter, others, blockSize, recordEnd } = work
  const threads = others.length + 1
  const nearby = new Uint8Array(REACH)
  const turns: Turn[] = []
  let planned = span.from

  function plan(index: number): Turn {
    const from = planned
    const at = from + blockSize
    planned = Math.min(span.to, at + nearby.subarray(0, read(nearby, at)).indexOf(recordEnd) + 1)
    const block = { from, to: planned }
    const other = index % threads > 0 ? others[(index % threads) - 1] : undefined
    const choice = filter.settledChoice
    if (!other?.isFree || !choice) return block
    const slot = Math.floor(index / threads) % SLOTS
    return { ...block, loan: { other, slot, choice, result: other.convert(fd, block, choice, slot) } }
  }

  /** Uses a worker's result if its assumptions held. Returns false if the main thread must convert the block. */
  async function accept({ loan }: Turn): Promise<boolean> {
    if (!loan || !filter.isBetweenRecords || !isSame(loan.choice, filter.settledChoice)) return false
    const result = await loan.result
    loan.other.check()
    if (!result) return false
    work.consume(loan.other.outputs[loan.slot].subarray(0, result.written))
    filter.passOver(result.summary)
    return true
  }

  for (let index = 0; planned < span.to || turns.length > 0; ) {
    while (planned < span.to && turns.length < threads * SLOTS) turns.push(plan(index++))
    const turn = turns.shift() as Turn
    if (!(await accept(turn)) && !feedBlock(filter, read, turn)) return
    await work.afterBlock(turn.to - turn.from)
  }
  // The file may have grown since.
  feedBlock(filter, read, { from: span.to, to: Number.POSITIVE_INFINITY })
}

const isSame = (one: Choice, other?: Choice) => one === other || JSON.stringify(one) === JSON.stringify(other)

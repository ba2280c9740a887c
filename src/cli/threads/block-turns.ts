// The blocks of a large file as turns. A worker assumes that its block starts at a record, and guesses which header or
// `#Fields` line is in force. A block that has a fault is converted again on the main thread, which knows its line.
import type { Choice } from '../../engine/records/program.ts'
import type { Consumer, Filter } from '../../records/filter.ts'
import { feedBlock, type ReadAt } from './block.ts'
import { spread, type Turn } from './spread.ts'
import type { Loan, Thread } from './thread.ts'
import type { Span } from './types.ts'

const DEPTH = 2
/** How far to look for a record's end when cutting a block. If there is none, the main thread converts both sides. */
const REACH = 16 * 1024
/** Workers look back for a directive until this many blocks for each thread have passed without a change. */
const WARY_BLOCKS = 4 * DEPTH

export interface Blocks {
  name: string
  fd: number
  read: ReadAt
  filter: Filter
  /** Takes output, as the filter's own consumer does. */
  consume: Consumer
  blockSize: number
  /** The byte that ends a record. */
  recordEnd: number
  /** Called after each block. It lets the event loop run. */
  afterBlock(length: number): Promise<unknown>
}

/** Converts a span of a file. */
export async function spreadBlocks(blocks: Blocks, span: Span, others: readonly Thread[]): Promise<void> {
  const { name, fd, read, filter, blockSize, recordEnd } = blocks
  let position = span.from
  let choice = filter.settledChoice
  let waryUntil = 0
  let hasEnded = false

  async function pass({ from, to }: Span): Promise<void> {
    const before = choice
    choice = filter.settledChoice
    position = to
    if (before && !isSame(before, choice)) waryUntil = to + WARY_BLOCKS * (others.length + 1) * blockSize
    await blocks.afterBlock(to - from)
  }

  async function accept(block: Span, loan: Loan): Promise<boolean> {
    if (hasEnded || !filter.isBetweenRecords) return false
    // A block whose output needs more than one report is not accepted, since its end may yet prove unsound.
    const { output, outcome } = await loan.next()
    if (!outcome?.block || !isSame(outcome.block.assumed, choice)) return false
    for (const bytes of output) blocks.consume(bytes)
    filter.passOver(outcome.block.summary)
    await pass(block)
    return true
  }

  async function convert(block: Span): Promise<void> {
    hasEnded ||= !feedBlock(filter, read, block)
    if (!hasEnded) await pass(block)
  }

  function* turns(): Generator<Turn> {
    const nearby = new Uint8Array(REACH)
    for (let from = span.from; from < span.to && !hasEnded; ) {
      const at = from + blockSize
      const to = Math.min(span.to, at + nearby.subarray(0, read(nearby, at)).indexOf(recordEnd) + 1)
      const block = { from, to }
      yield {
        weight: 1,
        task: () =>
          choice && { ...block, name, fd, choice, since: position < waryUntil ? position : block.from },
        accept: (loan) => accept(block, loan),
        convert: () => convert(block),
      }
      from = to
    }
  }

  await spread(turns(), others, DEPTH)
  // The file may have grown since.
  if (!hasEnded) feedBlock(filter, read, { from: span.to, to: Number.POSITIVE_INFINITY })
}

const isSame = (one: Choice, other?: Choice) => one === other || JSON.stringify(one) === JSON.stringify(other)

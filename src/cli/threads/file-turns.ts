// The inputs as turns. A worker reads, unpacks and converts a whole file. It assumes that the file is not the first to
// write, and that the output has its header already.
import { addCensus, type Census, emptyCensus } from '../../records/census.ts'
import type { Job } from '../../records/job.ts'
import { type Convert, type Outlet, placed } from '../convert.ts'
import { InputError } from '../errors.ts'
import type { Joiner } from '../io/joiner.ts'
import type { Input } from '../io/types.ts'
import { spreadBlocks } from './block-turns.ts'
import { BLOCK_SIZE, shareOf } from './shares.ts'
import { spread, type Turn } from './spread.ts'
import type { Loan, Thread } from './thread.ts'

/** Enough that small files among large ones leave no thread idle. */
const DEPTH = 16

export interface Files {
  job: Job
  convert: Convert
  joiner: Joiner
  /** Is called when the input's turn has come. */
  outletFor(input: Input): Outlet
}

/** Converts the inputs, and gives their census. */
export async function spreadFiles(files: Files, inputs: Input[], others: readonly Thread[]): Promise<Census> {
  const { job, joiner } = files
  let census = emptyCensus(job)
  let next = 0

  /** With `recordEnd`, the input is spread in blocks. */
  async function convert(input: Input, recordEnd?: number): Promise<void> {
    const outlet = files.outletFor(input)
    if (recordEnd !== undefined) outlet.spreadFor = inBlocks(input, outlet, recordEnd, others)
    const own = await files.convert(input, outlet)
    census = addCensus(census, own)
  }

  async function accept(input: Input, loan: Loan): Promise<boolean> {
    const { place, consume, onRead, ready, beforeEnd } = files.outletFor(input)
    if (place !== 'later') return false
    for (;;) {
      const report = await loan.next().catch((error) => Promise.reject(placed(error, input)))
      const { header, outcome } = report
      if (header && !joiner.has(header)) return false
      for (const bytes of report.output) {
        consume(bytes)
        await ready()
      }
      onRead(report.read)
      if (!outcome) continue
      if (!outcome.census) throw new InputError(outcome.failure)
      await beforeEnd?.()
      census = addCensus(census, outcome.census)
      return true
    }
  }

  /** They end before an input that is not lent whole. Nothing is read ahead of that, since it may be a pipe. */
  function* turns(): Generator<Turn> {
    for (; next < inputs.length; next++) {
      const input = inputs[next]
      const { weight, whole } = shareOf(input, job)
      if (!whole) return
      yield {
        weight,
        task: () => whole,
        accept: (loan) => accept(input, loan),
        convert: () => convert(input),
      }
    }
  }

  for (; next < inputs.length; next++) {
    if (others.length > 0) await spread(turns(), others, DEPTH)
    const input = inputs.at(next)
    if (input) await convert(input, others.length > 0 ? shareOf(input, job).recordEnd : undefined)
  }
  return census
}

function inBlocks(
  { name }: Input,
  { consume }: Outlet,
  recordEnd: number,
  others: readonly Thread[],
): Outlet['spreadFor'] {
  return (filter) => async (file, from, onRead, ready) => {
    async function afterBlock(length: number): Promise<void> {
      onRead(length)
      await ready()
      // Signals and the threads' messages are handled only between turns of the event loop.
      await new Promise(setImmediate)
    }
    const read = file.readAt.bind(file)
    const blocks = { name, fd: file.fd, read, filter, consume, blockSize: BLOCK_SIZE, recordEnd, afterBlock }
    await spreadBlocks(blocks, { from, to: Math.max(from, file.size) }, others)
    file.checkEnd()
  }
}

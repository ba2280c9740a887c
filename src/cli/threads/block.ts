// Converts one block of a file. It assumes that the block starts at a record, and that the chosen columns are known.
import { PercentError } from '../../codec/errors.ts'
import { LF } from '../../engine/ascii.ts'
import type { Choice } from '../../engine/records/program.ts'
import { emptyCensus } from '../../records/census.ts'
import { Stop } from '../../records/errors.ts'
import { type Consumer, Filter } from '../../records/filter.ts'
import type { Job } from '../../records/job.ts'
import { planFor } from '../../records/plan.ts'
import type { BlockTask, Outcome, Span } from './types.ts'

/** Reads a file from a position into some memory, and gives the number of bytes. */
export type ReadAt = (into: Uint8Array, position: number) => number

const HASH = 0x23
/** The search for a directive goes back by this much at a time. */
const STEP = 128 * 1024
const LONGEST_DIRECTIVE = 4096

/** Returns false if the file ends sooner. */
export function feedBlock(filter: Filter, read: ReadAt, { from, to }: Span): boolean {
  while (from < to) {
    const space = filter.space()
    const count = read(space.subarray(0, to - from), from)
    if (count === 0) return false
    filter.write(space.subarray(0, count))
    from += count
  }
  return true
}

/** Gives nothing if the block has a fault, or does not end at a record. */
export function convertBlock(job: Job, read: ReadAt, task: BlockTask, consume: Consumer): Outcome['block'] {
  try {
    const assumed = lastDirective(job, read, { from: task.since, to: task.from }) ?? task.choice
    const filter = new Filter(job, consume, 'later')
    filter.passOver({ length: 0, lines: 0, characters: 0, census: emptyCensus(job), choice: assumed })
    const isSound = feedBlock(filter, read, task) && filter.isBetweenRecords
    const { summary } = filter
    filter.abandon()
    return isSound ? { assumed, summary } : undefined
  } catch (error) {
    if (error instanceof PercentError || error instanceof Stop) return undefined
    throw error
  }
}

let searched: Buffer | undefined

/** The choice of the last directive in a span. This is only a guess, which the main thread checks. */
function lastDirective(job: Job, read: ReadAt, span: Span): Choice | undefined {
  const { reader, complete } = planFor(job, 'later')
  for (let to = span.to; to > span.from; to -= STEP) {
    searched ??= Buffer.allocUnsafe(STEP + LONGEST_DIRECTIVE)
    // One byte more shows whether the first starts a line.
    const from = Math.max(to - STEP, span.from, 1) - 1
    const bytes = searched.subarray(0, read(searched, from))
    for (let at = bytes.lastIndexOf(HASH, to - from - 1); at > 0; at = bytes.lastIndexOf(HASH, at - 1)) {
      if (bytes[at - 1] !== LF) continue
      const choice = reader.readDirective?.(bytes.toString('utf8', at, bytes.indexOf(LF, at)))
      if (choice) return complete(choice)
    }
  }
}

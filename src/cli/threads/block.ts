// Converts one block of a file. It assumes that the block starts at a record, and that the chosen columns are known.
import { PercentError } from '../../codec/errors.ts'
import type { Choice } from '../../engine/records/program.ts'
import { asBuffer } from '../../records/buffer.ts'
import { Filter, type Summary } from '../../records/filter.ts'
import type { Job } from '../../records/job.ts'
import { emptyCensus } from '../../records/missing.ts'

/** Reads a file from a position into some memory, and gives the number of bytes. */
export type ReadAt = (into: Uint8Array, position: number) => number

export interface Block {
  from: number
  to: number
}

export interface Converted {
  /** The number of bytes of output. */
  written: number
  summary: Summary
}

/** Returns false if the file ends sooner. */
export function feedBlock(filter: Filter, read: ReadAt, { from, to }: Block): boolean {
  while (from < to) {
    const space = filter.space()
    const count = read(space.subarray(0, to - from), from)
    if (count === 0) return false
    filter.write(space.subarray(0, count))
    from += count
  }
  return true
}

/** Gives nothing if the block has a fault, does not end at a record, or does not fit the output. */
export function convertBlock(
  job: Job,
  read: ReadAt,
  block: Block,
  choice: Choice,
  output: Uint8Array,
): Converted | undefined {
  let written = 0
  function consume(bytes: Uint8Array): void {
    const end = written + bytes.length
    // Into shared memory, `set` and `copy` may go a byte at a time. `fill` is a plain copy, and seven times as fast.
    if (end <= output.length) asBuffer(output).fill(bytes, written, end)
    written = end
  }
  const filter = new Filter(job, consume, 'later')
  filter.passOver({ length: 0, lines: 0, characters: 0, census: emptyCensus(job), choice })
  try {
    const isSound = feedBlock(filter, read, block) && filter.isBetweenRecords && written <= output.length
    const { summary } = filter
    filter.abandon()
    return isSound ? { written, summary } : undefined
  } catch (error) {
    if (error instanceof PercentError) return undefined
    throw error
  }
}

// Whether a run uses more than one thread, and for which inputs.
import type { Consumer, Filter } from '../../records/filter.ts'
import { planFor } from '../../records/plan.ts'
import type { Run } from '../arguments.ts'
import type { Input, Sink } from '../io/types.ts'
import { Thread } from './pool.ts'
import { threadsThatFit } from './room.ts'
import { spread } from './spread.ts'

/** Tests make the blocks tiny, so that block edges fall at every kind of position in a record. */
const BLOCK_SIZE = Number(process.env.PERCENT_CODEC_BLOCK_SIZE) || 2 * 1024 * 1024
/** A shorter file has too few blocks to share. */
const SHORTEST_FILE = 4 * BLOCK_SIZE
/** A shorter run is over by the time a thread has started. */
const SHORTEST_RUN = 32 * BLOCK_SIZE
const MOST_BY_DEFAULT = 8

export interface Threads {
  /** The function that converts this input on several threads, or undefined if the input is too small. */
  spreadFor(input: Input, filter: Filter, consume: Consumer): Sink['spread']
  stop(): void
}

/** Gives undefined if the run needs only one thread. Workers are started when the first large file is reached. */
export async function threadsFor({ job, args, threads }: Run, inputs: Input[]): Promise<Threads | undefined> {
  const isLarge = ({ size = 0 }: Input) => size >= SHORTEST_FILE
  const total = inputs.filter(isLarge).reduce((sum, { size = 0 }) => sum + size, 0)
  const recordEnd = planFor(job, 'only').reader.ends.at(0)
  if (total < SHORTEST_RUN || recordEnd === undefined) return undefined
  const count = threads ?? Math.min((await import('node:os')).availableParallelism(), MOST_BY_DEFAULT)
  if (count === 1) return undefined
  const { Worker } = await import('node:worker_threads')
  let others: Thread[] | undefined

  return {
    spreadFor(input, filter, consume) {
      if (!isLarge(input)) return undefined
      return async (file, from, onRead, ready) => {
        others ??= Array.from(
          { length: Math.min(count, threadsThatFit()) - 1 },
          () => new Thread(args, Worker),
        )
        async function afterBlock(length: number): Promise<void> {
          onRead(length)
          await ready()
          // Signals and the threads' messages are handled only between turns of the event loop.
          await new Promise(setImmediate)
        }
        const work = { filter, consume, others, blockSize: BLOCK_SIZE, recordEnd, afterBlock }
        await spread(work, file.fd, file.readAt.bind(file), { from, to: Math.max(from, file.size) })
        file.checkEnd()
      }
    },
    stop() {
      for (const other of others ?? []) other.stop()
    },
  }
}

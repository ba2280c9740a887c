// Whether a run uses more than one thread, and the start of the others.
import { Filter } from '../../records/filter.ts'
import type { Job } from '../../records/job.ts'
import type { Run } from '../arguments.ts'
import type { Input } from '../io/types.ts'
import { threadsThatFit } from './room.ts'
import { BLOCK_SIZE, ROOM_SIZE, shareOf } from './shares.ts'
import { Thread } from './thread.ts'
import { AS_WORKER, type Setup, sharedMemory } from './types.ts'

/** A shorter run is over by the time a thread has started. */
const SHORTEST_RUN = 32 * BLOCK_SIZE
/** Lending a turn and taking its output costs as much as converting this many bytes, so small files gain nothing. */
const LOAN_WEIGHT = BLOCK_SIZE / 8
const MOST_BY_DEFAULT = 8

export interface Threads {
  others: Thread[]
  stop(): void
}

/** Gives undefined if the run needs only one thread. */
export async function startThreads(
  { job, args, threads }: Run,
  inputs: Input[],
): Promise<Threads | undefined> {
  const useful = threads === 1 ? 1 : usefulThreads(inputs, job, threads ?? MOST_BY_DEFAULT)
  if (useful === 1) return undefined
  const { Worker } = await import('node:worker_threads')
  const cores = threads ?? (await import('node:os')).availableParallelism()
  // This leaves an instance for the first input, and so shows how much address space a thread needs.
  new Filter(job, () => {}, 'only').abandon()
  const count = Math.min(useful, cores, threadsThatFit())
  const workers: InstanceType<typeof Worker>[] = []
  const others: Thread[] = []
  try {
    while (others.length < count - 1) {
      const workerData: Setup = { args, shared: sharedMemory(ROOM_SIZE) }
      const worker = new Worker(new URL('./cli.js', import.meta.url), { argv: [AS_WORKER], workerData })
      const thread = new Thread(worker, workerData.shared)
      worker
        .on('error', (error) => thread.die(error.message))
        .on('exit', (status) => thread.die(`it exited with status ${status}`))
      workers.push(worker)
      others.push(thread)
    }
  } catch {
    // The run makes do with those that have started.
  }
  return {
    others,
    stop() {
      for (const worker of workers) worker.terminate()
    },
  }
}

/** How many threads the inputs can keep busy, up to `most`. */
function usefulThreads(inputs: Input[], job: Job, most: number): number {
  let total = 0
  let turns = 0
  for (const input of inputs) {
    const { weight, whole } = shareOf(input, job)
    total += Math.max(weight - LOAN_WEIGHT, 0)
    turns += whole ? 1 : Math.ceil(weight / BLOCK_SIZE)
    if (total >= SHORTEST_RUN && turns >= most) break
  }
  return total < SHORTEST_RUN ? 1 : Math.min(turns, most)
}

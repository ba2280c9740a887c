// A worker thread: it does the tasks that it is sent, in order.
import { readSync } from 'node:fs'
import type { MessagePort } from 'node:worker_threads'
import type { Job } from '../../records/job.ts'
import { type Run, readArguments } from '../arguments.ts'
import { jobFor } from '../by-name.ts'
import { converterFor, type Outlet } from '../convert.ts'
import { InputError } from '../errors.ts'
import { fileInput } from '../io/input.ts'
import type { StoredFile } from '../io/types.ts'
import { convertBlock } from './block.ts'
import { Outbox } from './outbox.ts'
import {
  type BlockTask,
  claim,
  type Outcome,
  type Port,
  type Report,
  type Setup,
  type Shared,
  type Task,
} from './types.ts'

export async function serve(): Promise<void> {
  const { parentPort, workerData } = await import('node:worker_threads')
  const { args, shared } = workerData as Setup
  const { job } = (await readArguments(args)) as Run
  await serveOn(parentPort as MessagePort, job, shared)
}

export async function serveOn(port: Port<Report, Task>, job: Job, shared: Shared): Promise<void> {
  const convert = await converterFor(job)
  const outbox = new Outbox(port, shared)
  const outlet: Outlet = {
    place: 'later',
    consume: (bytes) => outbox.write(bytes),
    repeats(header) {
      outbox.report.header = header
      return true
    },
    onRead: (count) => outbox.countRead(count),
    ready: () => undefined,
  }

  function doBlock(task: BlockTask): Outcome {
    return {
      block: convertBlock(
        jobFor(job, task.name),
        (into, at) => read(task.fd, into, at),
        task,
        outlet.consume,
      ),
    }
  }

  async function doFile({ path, ...rest }: StoredFile): Promise<Outcome> {
    // A Buffer arrives as a plain array.
    const input = fileInput({ ...rest, path: typeof path === 'string' ? path : Buffer.from(path) })
    try {
      return { census: await convert(input, outlet) }
    } catch (error) {
      if (error instanceof InputError) return { failure: error.message }
      throw error
    }
  }

  let received = 0
  let queue = Promise.resolve()
  port.on('message', (task) => {
    const number = received++
    queue = queue.then(async () => {
      if (claim(shared, number)) outbox.send('fd' in task ? doBlock(task) : await doFile(task))
    })
    // This ends the thread, whatever Node has been told to do with a rejection.
    queue.catch((error) =>
      queueMicrotask(() => {
        throw error
      }),
    )
  })
}

/** A failed read counts as the end of the file. The main thread then reads the block itself, and reports the error. */
function read(fd: number, into: Uint8Array, position: number): number {
  try {
    return readSync(fd, into, 0, into.length, position)
  } catch {
    return 0
  }
}

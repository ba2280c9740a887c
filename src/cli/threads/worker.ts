// A worker thread: it converts the blocks that it is sent, into memory that it shares with the main thread.
import { readSync } from 'node:fs'
import type { MessagePort } from 'node:worker_threads'
import { type Run, readArguments } from '../arguments.ts'
import { convertBlock } from './block.ts'
import type { Setup, Task } from './pool.ts'

/** A failed read counts as the end of the file. The main thread then reads the block itself, and reports the error. */
function read(fd: number, into: Uint8Array, position: number): number {
  try {
    return readSync(fd, into, 0, into.length, position)
  } catch {
    return 0
  }
}

export async function serve(): Promise<void> {
  const { parentPort, workerData } = await import('node:worker_threads')
  const { args, outputs } = workerData as Setup
  const port = parentPort as MessagePort
  const { job } = (await readArguments(args)) as Run
  port.on('message', ({ fd, block, choice, slot }: Task) => {
    port.postMessage(
      convertBlock(job, (into, position) => read(fd, into, position), block, choice, outputs[slot]),
    )
  })
  port.postMessage('ready')
}

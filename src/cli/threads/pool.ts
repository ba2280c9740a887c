// The worker threads, as the main thread sees them.
import type { Worker } from 'node:worker_threads'
import type { Choice } from '../../engine/records/program.ts'
import { InputError } from '../errors.ts'
import type { Block, Converted } from './block.ts'
import { type Converter, SLOTS } from './spread.ts'

export interface Setup {
  /** The command line. */
  args: string[]
  /** Shared memory for the output of each slot. */
  outputs: Uint8Array[]
}

export interface Task {
  fd: number
  block: Block
  choice: Choice
  slot: number
}

/** Tells the command that it runs in a worker thread. No real command line can hold a NUL. */
export const AS_WORKER = '\0worker'

/** A block whose output is longer is converted again on the main thread. */
const OUTPUT_SIZE = 8 * 1024 * 1024

export class Thread implements Converter {
  readonly outputs: Uint8Array[] = []
  private worker: Worker | undefined
  private isReady = false
  private death: InputError | undefined
  /** A callback for each task that is under way, in order. */
  private readonly waiting: ((result: Converted | undefined) => void)[] = []

  /** A thread that cannot start is never free, so the main thread does its share. */
  constructor(args: string[], WorkerThread: typeof Worker) {
    try {
      for (let slot = 0; slot < SLOTS; slot++)
        this.outputs.push(new Uint8Array(new SharedArrayBuffer(OUTPUT_SIZE)))
      const workerData: Setup = { args, outputs: this.outputs }
      this.worker = new WorkerThread(new URL('./cli.js', import.meta.url), { argv: [AS_WORKER], workerData })
    } catch {
      return
    }
    this.worker
      .on('message', (result) => {
        if (this.isReady) this.waiting.shift()?.(result)
        this.isReady = true
      })
      .on('error', (error) => this.die(error.message))
      .on('exit', (status) => this.die(`it exited with status ${status}`))
  }

  get isFree(): boolean {
    return this.isReady && this.waiting.length < SLOTS
  }

  convert(fd: number, block: Block, choice: Choice, slot: number): Promise<Converted | undefined> {
    this.check()
    this.worker?.postMessage({ fd, block, choice, slot } satisfies Task)
    return new Promise((resolve) => this.waiting.push(resolve))
  }

  check(): void {
    if (this.death) throw this.death
  }

  stop(): void {
    this.worker?.terminate()
  }

  private die(cause: string): void {
    if (!this.isReady) return
    this.death ??= new InputError(`A worker thread has failed (${cause}); use --threads 1 to do without`)
    for (const resolve of this.waiting.splice(0)) resolve(undefined)
  }
}

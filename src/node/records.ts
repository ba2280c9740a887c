// Runs the command's Filter inside a Node stream.
import { Buffer } from 'node:buffer'
import { HALF_PAIR } from '../codec/errors.ts'
import { checkOptions, ownOptions } from '../codec/options/arguments.ts'
import { ChunkReader } from '../codec/stream/chunks.ts'
import type { Emit, Incremental } from '../codec/stream/incremental.ts'
import { checkCensus } from '../records/census.ts'
import { REPLACE } from '../records/errors.ts'
import { Filter } from '../records/filter.ts'
import type { Job } from '../records/job.ts'
import { type CommandName, type JobOptions, optionsOf, publicName } from '../records/options.ts'
import { checkedJob } from '../records/plan.ts'

export interface Core extends Pick<Incremental, 'write' | 'end'> {
  /** Gives up what it holds. Nothing more is written to it. */
  release?(): void
}

/** Reads each of a command's options once, and checks them. */
export function streamJob(command: CommandName, given: object, change?: Job['change']): Job {
  const names = optionsOf(command, 'properties')
  checkOptions(given, names.map(publicName))
  const own: JobOptions = ownOptions(given)
  const options = Object.fromEntries(names.map((name) => [name, Reflect.get(own, publicName(name))]))
  return checkedJob(command, Object.assign(Object.create(null), options), 'properties', { change })
}

export function recordCore(job: Job): Core {
  const reader = new ChunkReader(job.options.invalid === 'replace' || job.options.display === true)
  let parts: Buffer<ArrayBuffer>[] = []
  let filter: Filter | undefined
  let isRunning = false
  let isReleased = false

  /** Most writes are one short line, for which a pooled Buffer is cheaper than a new array. */
  function bytesOf(chunk: string | Uint8Array): { bytes: Uint8Array; cutShort: boolean }[] {
    const isWholeText = typeof chunk === 'string' && !reader.midPair && chunk.isWellFormed()
    return isWholeText ? [{ bytes: Buffer.from(chunk), cutShort: false }] : reader.read(chunk)
  }

  /** Without a chunk, the input ends. */
  function feed(chunk: string | Uint8Array | undefined, emit: Emit): void {
    // A stream that is never written to takes no memory.
    filter ??= new Filter(job, (bytes) => parts.push(Buffer.from(bytes)), 'only')
    isRunning = true
    try {
      for (const { bytes, cutShort } of chunk === undefined ? reader.end() : bytesOf(chunk)) {
        filter.write(bytes)
        if (cutShort) filter.fail('LONE_SURROGATE', HALF_PAIR, [REPLACE])
      }
      if (chunk === undefined) checkCensus(filter.end(), job)
    } finally {
      isRunning = false
      if (isReleased) filter.abandon()
      const output = parts
      parts = []
      if (output.length > 0) emit(output.length === 1 ? output[0] : Buffer.concat(output))
    }
  }

  return {
    write: feed,
    end: (emit) => feed(undefined, emit),
    release() {
      isReleased = true
      // A caller's function may destroy its own stream, and then start another, while the kernel uses this memory.
      if (!isRunning) filter?.abandon()
    },
  }
}

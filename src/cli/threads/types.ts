// What passes between the main thread and a worker.
import type { Choice } from '../../engine/records/program.ts'
import type { Census } from '../../records/census.ts'
import type { Summary } from '../../records/filter.ts'
import type { Row } from '../../records/readers/table/sample.ts'
import type { StoredFile } from '../io/types.ts'

/** Tells the command that it runs in a worker thread. No real command line can hold a NUL. */
export const AS_WORKER = '\0worker'

export interface Setup {
  /** The command line. */
  args: string[]
  shared: Shared
}

/** Either end of the channel between them. */
export interface Port<Sent, Received> {
  postMessage(message: Sent): void
  on(event: 'message', listener: (message: Received) => void): unknown
}

/** The memory that they share. */
export interface Shared {
  /** Holds the worker's output until its turn comes. */
  room: Uint8Array
  /** A long task is reported in parts of this size, so that the main thread can write one while the next is made. */
  reportSize: number
  counts: Int32Array
}

/** The indices of `counts`. */
export const Count = {
  /** The tasks that the worker has begun, or that the main thread has taken back. */
  Claimed: 0,
  /** The reports whose room may be used again. */
  Released: 1,
} as const

export const sharedMemory = (roomSize: number): Shared => ({
  room: new Uint8Array(new SharedArrayBuffer(roomSize)),
  reportSize: roomSize / 4,
  counts: new Int32Array(new SharedArrayBuffer(8)),
})

/** Of the two threads, only the first to claim a task gets it. Tasks are numbered from 0, and claimed in order. */
export function claim({ counts }: Shared, number: number): boolean {
  return Atomics.compareExchange(counts, Count.Claimed, number, number + 1) === number
}

export interface Span {
  from: number
  to: number
}

export interface BlockTask extends Span {
  /** The name of the input. */
  name: string
  fd: number
  /** The choice that is in force at the position `since`. A directive may lie between that and the block. */
  choice: Choice
  since: number
}

export type Task = BlockTask | StoredFile

/** How a task has ended. It is empty for a block that is left to the main thread. */
export interface Outcome {
  /** For a block: the choice that it was begun with, and what became of it. */
  block?: { assumed: Choice; summary: Summary }
  /** For a file, or else the message of its InputError. */
  census?: Census
  failure?: string
}

/** What has become of a task since its last report. */
export interface Report {
  /** Output, cut only where the filter has cut it. A piece that is longer than the whole room comes as a copy. */
  pieces: (Span | Uint8Array)[]
  /** The number of bytes of a file that have been read. */
  read: number
  /** The header that has been left out of that output, and all that follows. */
  header?: Row
  outcome?: Outcome
}

// Converts one input. The main thread and the workers both do it this way.
import { PercentError } from '../codec/errors.ts'
import type { Census } from '../records/census.ts'
import { type Consumer, Filter } from '../records/filter.ts'
import type { Job } from '../records/job.ts'
import type { Row } from '../records/readers/table/sample.ts'
import type { Place } from '../records/writers/writer.ts'
import { jobFor } from './by-name.ts'
import { InputError } from './errors.ts'
import { describe } from './io/terminal.ts'
import { transcoder } from './io/transcode.ts'
import type { Input, Ready, Sink } from './io/types.ts'

/** Where one input's results go, and who follows its progress. */
export interface Outlet {
  place: Place
  consume: Consumer
  /** Whether the output has this header already. */
  repeats(header: Row): boolean
  onRead(count: number): void
  ready: Ready
  /** Is told once what the output waits for, if the input pauses. */
  onWait?(wait: string): void
  /** Is awaited between the last read and the last record. */
  beforeEnd?(): Promise<void>
  spreadFor?(filter: Filter): Sink['spread']
}

/** @throws {InputError} that starts with the input's name */
export type Convert = (input: Input, outlet: Outlet) => Promise<Census>

export async function converterFor(job: Job): Promise<Convert> {
  const { invalid, display, encoding } = job.options
  const transcode =
    encoding === undefined ? undefined : await transcoder(encoding, !display && invalid !== 'replace')

  async function convert(input: Input, outlet: Outlet): Promise<Census> {
    const filter = new Filter(jobFor(job, input.name), outlet.consume, outlet.place, outlet.repeats)
    const front = transcode?.(filter) ?? filter
    let hasWaited = false
    const sink: Sink = {
      space: () => front.space(),
      write: (chunk) => front.write(chunk),
      pause() {
        const wait = filter.pause()
        if (wait && !hasWaited) outlet.onWait?.(wait)
        hasWaited ||= wait !== undefined
      },
      spread: transcode ? undefined : outlet.spreadFor?.(filter),
    }
    try {
      await input.feed(sink, outlet.onRead, outlet.ready)
    } catch (error) {
      if (error instanceof InputError) filter.breakOff()
      throw error
    }
    await outlet.beforeEnd?.()
    return front.end()
  }

  return (input, outlet) => convert(input, outlet).catch((error) => Promise.reject(placed(error, input)))
}

/** Says in which input an error arose, unless it arose in writing. */
export function placed(error: unknown, { name }: Input): unknown {
  if (error instanceof PercentError)
    return new InputError(`${name}:${error.line}:${error.column}: ${error.reason}`)
  if (error instanceof InputError) return new InputError(`${name}: ${error.message}`)
  const { syscall } = error as NodeJS.ErrnoException
  return syscall && syscall !== 'write'
    ? new InputError(`${name}: Cannot read it: ${describe(error)}`)
    : error
}

import { PercentError } from '../codec/errors.ts'
import { LF } from '../engine/ascii.ts'
import type { Emit } from '../records/filter.ts'
import { createFilter, missingFields } from '../records/index.ts'
import { accepts, type Job } from '../records/job.ts'
import type { Run } from './arguments.ts'
import { InputError } from './errors.ts'
import { inputsAt } from './io/files.ts'
import { textInput } from './io/input.ts'
import { destinationAt } from './io/output.ts'
import { Progress } from './io/progress.ts'
import { describe, isTerminal } from './io/terminal.ts'
import { transcoder } from './io/transcode.ts'
import type { Input, Output } from './io/types.ts'

/** Passes each input through a filter of its own to the one output. Returns a warning, if it has one. */
export async function run({ job, files, output: path, quiet }: Run): Promise<string | undefined> {
  const { invalid, display, encoding, text: texts = [], null: endsInNul } = job.options
  const destination = destinationAt(path)
  const inputs = [...texts.map(textInput), ...files.flatMap((file) => inputsAt(file, destination, job))]
  const transcode =
    encoding === undefined ? undefined : await transcoder(encoding, !display && invalid !== 'replace')
  const output = await destination.open()
  const watched = !quiet && isTerminal('stderr') && (path || !isTerminal('stdout'))
  const progress = watched
    ? new Progress(inputs.reduce((sum, { size }) => sum + (size ?? Number.NaN), 0))
    : undefined

  const joiner = new Joiner(output, Boolean(endsInNul))
  let missing = job.fields
  for (const input of inputs) {
    const filter = createFilter(
      job,
      joiner.next(),
      inputs.length === 1 ? 'only' : joiner.started ? 'later' : 'first',
    )
    const sink = transcode?.(filter) ?? filter
    try {
      await input.feed(
        sink,
        (count) => progress?.advance(input.name, count),
        () => output.ready?.(),
      )
      if (path) await handleSignals()
      sink.end()
    } catch (error) {
      progress?.erase()
      throw placed(error, input)
    }
    missing = missing.filter((field) => filter.missing.includes(field))
  }
  progress?.erase()
  const warning = warningFor(job, missing, joiner.started)
  // A warning points to a mistyped name, and the input may be the only copy of its data.
  if (warning && inputs.some((input) => input.isReplaced))
    throw new InputError(`${path}: Not replaced, since it is also an input. ${warning}`)
  await output.commit?.()
  return warning
}

function warningFor(job: Job, missing: readonly string[], hasOutput: boolean): string | undefined {
  if (hasOutput) return missingFields(job, missing)
  return job.command === 'parse' ? (missingFields(job, missing) ?? missingParam(job)) : undefined
}

/** A log that is read as lines has no queries, and that must not pass for a log with no such parameter. */
function missingParam(job: Job): string | undefined {
  const {
    format,
    options: { param },
  } = job
  if (param === undefined) return undefined
  const hint = !format && accepts(job, 'log') ? '; for a log, use --log FIELD' : ''
  return `No record has a parameter ${JSON.stringify(param)}${hint}`
}

/** Ctrl-C also ends the program that feeds this one, and that must not pass for the end of the input. */
async function handleSignals(): Promise<void> {
  // They are polled for between two turns of the event loop.
  await new Promise(setImmediate)
  await new Promise(setImmediate)
}

/** Keeps the last line of one input from running into the first line of the next. */
class Joiner {
  started = false
  private midLine = false

  constructor(
    private readonly output: Output,
    private readonly endsInNul: boolean,
  ) {}

  next(): Emit {
    let needsBreak = this.midLine && !this.endsInNul
    return (bytes) => {
      if (bytes.length === 0) return
      if (needsBreak) this.output.write(Uint8Array.of(LF))
      this.output.write(bytes)
      needsBreak = false
      this.started = true
      this.midLine = bytes[bytes.length - 1] !== LF
    }
  }
}

/** Says in which input an error arose, unless it arose in writing. */
function placed(error: unknown, { name }: Input): unknown {
  if (error instanceof PercentError)
    return new InputError(`${name}:${error.line}:${error.column}: ${error.reason}`)
  if (error instanceof InputError) return new InputError(`${name}: ${error.message}`)
  const { syscall } = error as NodeJS.ErrnoException
  return syscall && syscall !== 'write'
    ? new InputError(`${name}: Cannot read it: ${describe(error)}`)
    : error
}

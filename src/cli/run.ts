import { fstatSync } from 'node:fs'
import { LF } from '../engine/ascii.ts'
import type { Job } from './arguments.ts'
import { DataError } from './errors.ts'
import type { Emit } from './filters/filter.ts'
import { createFilter } from './filters/index.ts'
import { JsonEditor } from './filters/json/editor.ts'
import { fileInput, type Input, textInput } from './io/input.ts'
import { fileOutput, type Output, STDOUT, standardOutput } from './io/output.ts'
import { Progress } from './io/progress.ts'
import { describe, isTerminal } from './io/terminal.ts'
import { transcoder } from './io/transcode.ts'

/** Passes each input through a filter of its own to the one output. Returns a warning, if it has one. */
export async function run(job: Job): Promise<string | undefined> {
  const { format } = job
  const { invalid, display } = format.conversion.options
  const stdout = job.output ? undefined : fstatSync(STDOUT)
  const inputs = [...job.texts.map(textInput), ...job.files.map((path) => fileInput(path, stdout))]
  const transcode =
    job.encoding === undefined ? undefined : await transcoder(job.encoding, !display && invalid !== 'replace')
  const output = job.output ? await fileOutput(job.output) : standardOutput()
  const watched = !job.quiet && isTerminal('stderr') && (job.output || !isTerminal('stdout'))
  const progress = watched
    ? new Progress(inputs.reduce((sum, { size }) => sum + (size ?? Number.NaN), 0))
    : undefined

  const joiner = new Joiner(output, format.kind === 'values' && format.terminator !== undefined)
  let found = false
  for (const input of inputs) {
    const filter = createFilter(format, joiner.next(), joiner.started)
    const sink = transcode?.(filter) ?? filter
    try {
      await input.feed(sink, (count) => progress?.advance(input.name, count))
      if (job.output) await handleSignals()
      sink.end()
    } catch (error) {
      throw placed(error, input)
    } finally {
      progress?.erase()
    }
    found ||= filter instanceof JsonEditor && filter.found
  }
  output.commit?.()

  // Lines may lack the field, and so may a whole part of a split file: this cannot be an error.
  if (format.kind !== 'json' || found || !joiner.started) return undefined
  return `No line has a string field ${JSON.stringify(format.field)}, so nothing was changed`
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
    private readonly terminated: boolean,
  ) {}

  next(): Emit {
    let needsBreak = this.midLine && !this.terminated
    return (bytes) => {
      if (bytes.length === 0) return
      if (needsBreak) this.output.write(Buffer.of(LF))
      this.output.write(bytes)
      needsBreak = false
      this.started = true
      this.midLine = bytes[bytes.length - 1] !== LF
    }
  }
}

/** Says in which input an error arose, unless it arose in writing. */
function placed(error: unknown, { name }: Input): unknown {
  if (error instanceof DataError) {
    error.message = `${name}:${error.line}:${error.column}: ${error.message}`
    return error
  }
  const { code, syscall } = error as NodeJS.ErrnoException
  if (code?.startsWith('Z_'))
    return new DataError(`${name}: This is not a whole gzip file: ${describe(error)}`, 0)
  if (syscall && syscall !== 'write') return new DataError(`${name}: Cannot read it: ${describe(error)}`, 0)
  return error
}

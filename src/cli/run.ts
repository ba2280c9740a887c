import { PercentError } from '../codec/errors.ts'
import { Filter } from '../records/filter.ts'
import { addCensus, checkCensus, emptyCensus, warningFor } from '../records/missing.ts'
import { SAMPLE_BYTES } from '../records/readers/table/sample.ts'
import type { Run } from './arguments.ts'
import { InputError } from './errors.ts'
import { inputsAt } from './io/files.ts'
import { textInput } from './io/input.ts'
import { Joiner } from './io/joiner.ts'
import { destinationAt } from './io/output.ts'
import { Progress } from './io/progress.ts'
import { describe, isTerminal, printable } from './io/terminal.ts'
import { transcoder } from './io/transcode.ts'
import type { Input, Sink } from './io/types.ts'
import { threadsFor } from './threads/index.ts'

/** Passes each input through a filter of its own to the one output. */
export async function run(request: Run): Promise<void> {
  const { job, files, output: path, quiet } = request
  const { invalid, display, encoding, text: texts = [] } = job.options
  const destination = destinationAt(path)
  let hasWarned = false
  function warn(message: string): void {
    hasWarned = true
    console.error(printable(`percent-codec: ${message}`))
  }
  const inputs = [...texts.map(textInput), ...files.flatMap((file) => inputsAt(file, destination, job, warn))]
  const transcode =
    encoding === undefined ? undefined : await transcoder(encoding, !display && invalid !== 'replace')
  const output = await destination.open(inputs)
  const watched = !quiet && isTerminal('stderr') && (path || !isTerminal('stdout'))
  const progress = watched
    ? new Progress(inputs.reduce((sum, { size }) => sum + (size ?? Number.NaN), 0))
    : undefined

  const replacesData = Boolean(destination.target && destination.old?.size)
  const joiner = new Joiner(output, job, replacesData)
  const threads = await threadsFor(request, inputs)
  let census = emptyCensus(job)

  async function convert(input: Input): Promise<void> {
    const consume = joiner.next()
    const place = inputs.length === 1 ? 'only' : joiner.started ? 'later' : 'first'
    const filter = new Filter(job, consume, place, (header) => joiner.repeats(header, input.name))
    const front = transcode?.(filter) ?? filter
    let isSilent = quiet
    const sink: Sink = {
      space: () => front.space(),
      write: (chunk) => front.write(chunk),
      pause() {
        const wait = filter.pause()
        if (wait && !isSilent) console.error(`percent-codec: ${wait}`)
        isSilent ||= wait !== undefined
      },
      spread: transcode ? undefined : threads?.spreadFor(input, filter, consume),
    }
    try {
      await input.feed(
        sink,
        (count) => progress?.advance(input.name, count),
        () => output.ready?.(),
      )
    } catch (error) {
      if (error instanceof InputError) writeWholeRecords(filter)
      throw error
    }
    if (path) await handleSignals()
    census = addCensus(census, front.end())
  }

  try {
    for (const input of inputs) await convert(input).catch((error) => Promise.reject(placed(error, input)))
    checkCensus(census, job)
  } catch (error) {
    throw error instanceof PercentError ? new InputError(`percent-codec: ${error.reason}`) : error
  } finally {
    progress?.erase()
    threads?.stop()
  }
  const warning = warningFor(census, job)
  // The warning suggests a mistyped name. Replacing the input could then destroy the only copy of the data.
  if (warning && replacesData && inputs.some((input) => input.isReplaced))
    throw new InputError(`${path}: Not replaced, since it is also an input. ${warning}`)
  if (warning && census.hasRecords) warn(warning)
  if (hasWarned && joiner.lacksValue)
    throw new InputError(`${path}: Not replaced, since the result holds no value`)
  await output.commit?.()
}

/**
 * For an input that has broken off. A table's first rows may still be waiting for the rest of their sample. Filler
 * completes that, and is never written, since its row never ends.
 */
function writeWholeRecords(filter: Filter): void {
  try {
    if (filter.pause()) filter.write(Buffer.alloc(SAMPLE_BYTES + 1, 'x'))
    filter.pause()
  } catch (error) {
    // The break is the fault to report, and may be the cause of this one.
    if (!(error instanceof PercentError)) throw error
  }
}

/**
 * Lets pending signals run. Ctrl-C also ends the program that feeds this one, and that must not be mistaken for the end
 * of the input.
 */
async function handleSignals(): Promise<void> {
  // Node polls for signals between two turns of the event loop.
  await new Promise(setImmediate)
  await new Promise(setImmediate)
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

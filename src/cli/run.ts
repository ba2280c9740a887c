import { PercentError } from '../codec/errors.ts'
import { type Census, checkCensus, warningFor } from '../records/census.ts'
import { planFor } from '../records/plan.ts'
import type { Run } from './arguments.ts'
import { checkJoinable } from './by-name.ts'
import { converterFor, type Outlet } from './convert.ts'
import { InputError } from './errors.ts'
import { inputsAt } from './io/files.ts'
import { textInput } from './io/input.ts'
import { Joiner } from './io/joiner.ts'
import { destinationAt } from './io/output.ts'
import { Progress } from './io/progress.ts'
import { isTerminal, printable } from './io/terminal.ts'
import type { Input } from './io/types.ts'
import { noticeFor } from './notice.ts'
import { spreadFiles } from './threads/file-turns.ts'
import { startThreads } from './threads/index.ts'

/** Passes each input through a filter of its own to the one output. */
export async function run(request: Run): Promise<void> {
  const { job, files, output: path, quiet } = request
  const { text: texts = [] } = job.options
  const lineEnd = planFor(job, 'only').writer.keepsLines ? '\n' : ''
  const destination = destinationAt(path)
  let hasWarned = false
  function warn(message: string): void {
    hasWarned = true
    console.error(printable(`percent-codec: ${message}`))
  }
  const inputs = [
    ...texts.map((text) => textInput(text + lineEnd)),
    ...files.flatMap((file) => inputsAt(file, destination, job, warn)),
  ]
  checkJoinable(
    job,
    inputs.map(({ name }) => name),
  )
  const convert = await converterFor(job)
  const output = await destination.open(inputs)
  const watched = !quiet && isTerminal('stderr') && (path || !isTerminal('stdout'))
  const progress = watched
    ? new Progress(inputs.reduce((sum, { size }) => sum + (size ?? Number.NaN), 0))
    : undefined

  const replacesData = Boolean(destination.target && destination.old?.size)
  const joiner = new Joiner(output, job, replacesData)
  const outletFor = ({ name }: Input): Outlet => ({
    place: inputs.length === 1 ? 'only' : joiner.place,
    consume: joiner.next(),
    repeats: (header) => joiner.repeats(header, name),
    onRead: (count) => progress?.advance(name, count),
    ready: () => output.ready?.(),
    onWait: quiet ? undefined : (wait) => console.error(`percent-codec: ${wait}`),
    beforeEnd: path ? handleSignals : undefined,
  })

  const threads = await startThreads(request, inputs)
  let census: Census
  try {
    census = await spreadFiles({ job, convert, joiner, outletFor }, inputs, threads?.others ?? [])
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
  const notice = quiet ? undefined : noticeFor(census, job)
  if (notice) console.error(printable(`percent-codec: ${notice}`))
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

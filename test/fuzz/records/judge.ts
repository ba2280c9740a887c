import assert from 'node:assert/strict'
import { expected } from './reference/index.ts'
import { BOM } from './reference/model.ts'
import { type Example, inputOf, optionsOf } from './run.ts'

/** A longer line is converted in parts, so some of it may be written before its fault. */
const HELD_LINE = 64 * 1024

/** Shows the first difference alone, since outputs may be long. */
export function assertSameOutput(actual: string, wanted: string, what = 'the output is wrong'): void {
  if (actual === wanted) return
  let at = 0
  while (actual[at] === wanted[at]) at++
  const [found, right] = [actual, wanted].map((text) =>
    JSON.stringify(text.slice(Math.max(0, at - 60), at + 60)),
  )
  assert.fail(`${what} at byte ${at}:\n  found    ${found}\n  expected ${right}`)
}

/** Lines are counted by LF, and columns in characters. */
function placeOf(input: string, offset: number, skipsBom: boolean) {
  const lines = input.slice(skipsBom && input.startsWith(BOM) ? BOM.length : 0, offset).split('\n')
  return { line: lines.length, column: lines.at(-1).replace(/[\x80-\xbf]/g, '').length + 1 }
}

export function assertStopsIn({ at, end }, error, input: string, skipsBom = true): void {
  assert.ok(error, `it must stop at the record at ${at}`)
  const { offset, line, column, reason } = error
  assert.ok(offset >= at && offset <= end, `"${reason}" at ${offset} is outside its record`)
  assert.deepEqual({ line, column }, placeOf(input, offset, skipsBom))
}

export function judge(example: Example, { output, error }) {
  const input = inputOf(example)
  const options = optionsOf(example)
  const { mayStop, lastFault, ...right } = expected(example.command, options, input)
  const early = mayStop.find(
    (one) => error?.offset >= one.at && error.offset <= one.end && output === one.output,
  )
  const { stop, isOpen, output: wanted } = early ? { stop: early, output } : right
  const isInParts = stop && (options.whole || stop.end - stop.at > HELD_LINE)
  const what = `the output${error ? ` before "${error.reason}"` : ''} is wrong`
  assertSameOutput(isOpen || isInParts ? output.slice(0, wanted.length) : output, wanted, what)
  if (isOpen) return
  if (!stop) return assert.equal(error?.code, lastFault, error?.reason)

  assertStopsIn(stop, error, input, !options.whole && !options.nullInput)
  const { code, offset, reason } = error
  // Of several faults in a record, any may be the one that is reported.
  if (offset === stop.offset) assert.equal(code, stop.code)
  else assert.ok(!(offset > stop.offset), `"${reason}" at ${offset} is past the fault at ${stop.offset}`)
}

import { expect } from 'vitest'
import { readArguments } from '../../src/cli/arguments.ts'
import { DataError } from '../../src/cli/errors.ts'
import { createFilter } from '../../src/cli/filters/index.ts'

export const latin1 = (text) => Buffer.from(text, 'latin1')

/** Runs a filter in this process. The error is given as `line:column: message`. */
export async function inChunks(flags, input, size) {
  const { format } = await readArguments(typeof flags === 'string' ? flags.split(' ') : flags)
  const bytes = Buffer.from(input)
  const parts = []
  const filter = createFilter(format, (part) => parts.push(Buffer.from(part)))
  let error: string | undefined
  try {
    for (let at = 0; at < bytes.length; at += size) filter.write(bytes.subarray(at, at + size))
    filter.end()
  } catch (thrown) {
    if (!(thrown instanceof DataError)) throw thrown
    error = `${thrown.line}:${thrown.column}: ${thrown.message}`
  }
  return { output: Buffer.concat(parts), error }
}

/** As `inChunks`, checking that the chunking makes no difference. */
export async function filter(flags, input) {
  const whole = await inChunks(flags, input, Number.MAX_SAFE_INTEGER)
  for (const size of input.length < 2000 ? [1, 2, 7] : [4099]) {
    const { output, error } = await inChunks(flags, input, size)
    expect(error).toBe(whole.error)
    expect(output.toString('latin1')).toBe(whole.output.toString('latin1'))
  }
  return whole
}

export async function converted(flags, input) {
  const { output, error } = await filter(flags, input)
  expect(error).toBeUndefined()
  return output.toString()
}

export async function refusal(flags, input) {
  return (await filter(flags, input)).error
}

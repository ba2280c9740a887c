import { PercentError } from 'percent-codec'
import { expect } from 'vitest'
import { readArguments } from '../../src/cli/arguments.ts'
import { checkCensus } from '../../src/records/census.ts'
import { Filter } from '../../src/records/filter.ts'

export const latin1 = (text) => Buffer.from(text, 'latin1')

/** Runs a filter in this process. The error is given as `line:column: message`. */
export async function inChunks(flags, input, size) {
  const args = typeof flags === 'string' ? flags.split(' ') : flags
  const { job } = await readArguments(args)
  const bytes = Buffer.from(input)
  const parts = []
  const filter = new Filter(job, (part) => parts.push(Buffer.from(part)), 'only')
  let error: string | undefined
  try {
    for (let at = 0; at < bytes.length; at += size) filter.write(bytes.subarray(at, at + size))
    checkCensus(filter.end(), job)
  } catch (thrown) {
    if (!(thrown instanceof PercentError)) throw thrown
    error = thrown.line ? `${thrown.line}:${thrown.column}: ${thrown.reason}` : thrown.reason
    await expectAcceptedHints(args, thrown.reason)
  }
  return { output: Buffer.concat(parts), error }
}

const SAMPLES = {
  LABEL: 'gbk',
  SIZE: '8M',
  N: '2',
  CHAR: ';',
  COLUMN: 'a',
  FIELD: 'a',
  NAME: 'a',
  KEY: 'a',
  PATH: 'a',
}
const REPLACED = {
  '--tsv': /--csv/,
  '--csv': /--tsv/,
  '--log': /--[ct]sv/,
  '--logfmt': /--log$/,
  '--param': /--nested/,
}

/** Every error that any test meets must name only flags that its command line would accept. */
async function expectAcceptedHints(args, reason) {
  for (const [, flag, value] of reason.matchAll(
    /(?:use|or) (--[a-z-]+|-0)(?: ([A-Z]+|keep|replace|request)\b)?/g,
  )) {
    const isDropped = (arg) => arg === flag || REPLACED[flag]?.test(arg)
    const rest = args.filter((arg, i) => !isDropped(arg) && (arg.startsWith('-') || !isDropped(args[i - 1])))
    await readArguments([...rest, flag, ...(value ? [SAMPLES[value] ?? value] : [])])
  }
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

// The ways to put a case through the product: the command's filter, and the package's streams.
import { charset } from 'percent-codec/charset'
import { spell, view } from '../bytes.ts'
import { randomParts } from '../inputs.ts'
import type { Random } from '../random.ts'

/** A run of the command. Cases may lose `options` and parts of `bytes` as they shrink, but keep the rest. */
export interface Example {
  command: string
  settings: object
  options: object
  head: string
  bytes: string
  seed: number
}

export const inputOf = ({ head, bytes }: Example) => head + bytes

export const optionsOf = ({ settings, options }: Example) => ({ ...settings, ...options })

export async function jobOf({ readArguments }, example: Example) {
  const flags = Object.entries(optionsOf(example)).flatMap(([name, values]) => {
    const flag = `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`
    return [values ?? []].flat().flatMap((value) => (value === true ? flag : `${flag}=${value}`))
  })
  return (await readArguments([example.command, ...flags])).job
}

function describe(error) {
  if (error.name !== 'PercentError') throw error
  const { code, offset, line, column, reason } = error
  return { code, offset, line, column, reason }
}

/** `feed(filter, consume)` gives the filter its input. */
export async function throughFilter({ Filter, checkCensus }, job, feed) {
  let output = ''
  let census: unknown
  const consume = (bytes) => {
    output += spell(bytes)
  }
  const filter = new Filter(job, consume, 'only')
  try {
    await feed(filter, consume)
    census = filter.end()
    checkCensus(census, job)
    return { output, census }
  } catch (error) {
    return { output, census, error: describe(error) }
  }
}

export const atOnce = (input: string) => (filter) => filter.write(view(input))

export function inParts(random: Random, input: string) {
  const pausing = random.pick([0, 0.1, 1])
  return (filter) => {
    for (const part of randomParts(random, input)) {
      filter.write(view(part))
      if (random.chance(pausing)) filter.pause()
    }
  }
}

const STREAMS = {
  encode: 'createEncodeStream',
  decode: 'createDecodeStream',
  show: 'createDecodeStream',
  parse: 'createParseStream',
  extract: 'createExtractStream',
}

/** The stream that does what the case's command does, if there is one. */
export function streamFor(codec, example: Example, more = {}) {
  const { command } = example
  const options = { ...optionsOf(example), ...more }
  const edits = command !== 'parse' && command !== 'extract'
  const readsRecords =
    options.csv ??
    options.tsv ??
    options.log ??
    options.logfmt ??
    options.json ??
    options.urls ??
    options.times
  const needsFlags = options.null ?? options.nullInput ?? options.whole
  if (!STREAMS[command] || needsFlags || (edits && !readsRecords)) return undefined
  if (edits && readsRecords === options.times) options.lines = true
  if (command === 'show') options.display = true
  for (const name of ['charset', 'fallbackCharset']) options[name] &&= charset(options[name])
  return codec[STREAMS[command]](options)
}

export async function throughStream(stream, parts: string[]) {
  const items = []
  for (const part of parts) stream.write(view(part))
  try {
    for await (const item of stream.end()) items.push(item)
    return { items }
  } catch (error) {
    return { items, error: describe(error) }
  }
}

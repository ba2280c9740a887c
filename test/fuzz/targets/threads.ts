// Input that is spread over threads, as blocks or as files, must come to what one thread makes of it. The workers are
// played in this process, with tiny blocks and reports, and their messages arrive early or late.
import assert from 'node:assert/strict'
import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { spell } from '../bytes.ts'
import { Random } from '../random.ts'
import { randomExample } from '../records/examples.ts'
import { assertSameOutput, judge } from '../records/judge.ts'
import { atOnce, inputOf, jobOf, throughFilter } from '../records/run.ts'

/** A played worker cannot wait for room, so it has plenty. */
const ROOM = 16 * 1024 * 1024

const aTurn = () => new Promise(setImmediate)

function generate(random: Random) {
  const example = randomExample(random, { rowCount: 25 })
  const { whole: _, ...options } = example.options
  // No block is given away until a table's first rows have been read.
  const isTable = example.settings.csv ?? example.settings.tsv
  const head =
    example.head + (isTable && random.chance(0.5) ? example.head.match(/x.*\s*$/)[0].repeat(100) : '')
  return { ...example, options, head, blockSize: random.pick([1, 7, 40, 300]), others: random.between(1, 3) }
}

/** One way between two threads. A message waits until `deliver` is called. */
function channel() {
  const messages = []
  let listener = (_message) => {}
  return {
    postMessage: (message) => messages.push(structuredClone(message)),
    on(_event, given) {
      listener = given
    },
    deliver: () => messages.length > 0 && listener(messages.shift()),
  }
}

/** Gives the result of `work(others)`. */
async function withThreads(command, job, count: number, random: Random, work) {
  const channels = []
  const others = []
  while (others.length < count) {
    const [tasks, reports] = [channel(), channel()]
    const shared = { ...command.sharedMemory(ROOM), reportSize: random.pick([50, 4000, 4000]) }
    await command.serveOn({ on: tasks.on, postMessage: reports.postMessage }, job, shared)
    others.push(new command.Thread({ on: reports.on, postMessage: tasks.postMessage }, shared))
    channels.push(tasks, reports)
  }
  let isDone = false
  const working = work(others).finally(() => {
    isDone = true
  })
  working.catch(() => {})
  const eagerness = random.pick([1, 5, 30])
  while (!isDone) {
    for (let i = random.between(0, eagerness); i > 0; i--) random.pick(channels).deliver()
    await aTurn()
  }
  return working
}

export async function compareBlocks(command, job, example, folder: string) {
  const random = new Random(example.seed)
  const file = Buffer.from(inputOf(example), 'latin1')
  const name = join(folder, 'whole')
  writeFileSync(name, file)
  const fd = openSync(name, 'r')
  const read = (into, position) => readSync(fd, into, 0, into.length, position)
  const recordEnd = example.options.nullInput ? 0 : 0x0a
  const from = Math.min(file.length, random.pick([0, 0, 5]))
  // A file may grow while it is read.
  const to = random.chance(0.9) ? file.length : random.between(from, file.length)

  const alone = await throughFilter(command, job, atOnce(inputOf(example)))
  const spread = await throughFilter(command, job, (filter, consume) => {
    filter.write(file.subarray(0, from))
    const { blockSize } = example
    const blocks = { name, fd, read, filter, consume, blockSize, recordEnd, afterBlock: aTurn }
    return withThreads(command, job, example.others, random, (others) =>
      command.spreadBlocks(blocks, { from, to }, others),
    )
  }).finally(() => closeSync(fd))
  assertSameOutput(spread.output, alone.output, 'the threads write something else')
  assert.deepEqual(spread.error, alone.error)
  // Names are gathered only for the message about a missing field.
  assert.deepEqual({ ...spread.census, names: [] }, { ...alone.census, names: [] })
  return spread
}

/** Files of some of the example's lines. A few lack the head, are empty, or are packed and perhaps cut short. */
function writeFiles({ fileInput }, example, random: Random, folder: string) {
  const lines = example.bytes.split(/(?<=\n)/)
  return Array.from({ length: random.between(2, 8) }, (_, i) => {
    const start = random.between(0, lines.length)
    const text = (random.chance(0.95) ? example.head : '') + lines.slice(start, start + 4).join('')
    let bytes = Buffer.from(random.chance(0.1) ? '' : text, 'latin1')
    const isPacked = random.chance(0.3)
    if (isPacked) bytes = gzipSync(bytes).subarray(0, random.chance(0.1) ? -9 : undefined)
    const path = join(folder, isPacked ? `${i}.gz` : `${i}`)
    writeFileSync(path, bytes)
    return fileInput({ path, size: bytes.length, isText: true })
  })
}

async function throughFiles(command, job, inputs, others) {
  let output = ''
  const write = (bytes) => {
    output += spell(bytes)
  }
  const joiner = new command.Joiner({ write }, job, true)
  const outletFor = ({ name }) => ({
    place: joiner.place,
    consume: joiner.next(),
    repeats: (header) => joiner.repeats(header, name),
    onRead() {},
    ready: aTurn,
  })
  const files = { job, convert: await command.converterFor(job), joiner, outletFor }
  const end = await command.spreadFiles(files, inputs, others).catch((error) => {
    if (!(error instanceof command.InputError)) throw error
    return error.message
  })
  return { output, end, lacksValue: joiner.lacksValue }
}

async function compareFiles(command, job, example, folder: string) {
  const random = new Random(example.seed)
  const inputs = writeFiles(command, example, random, folder)
  const { output: expected, ...alone } = await throughFiles(command, job, inputs, [])
  const { output, ...spread } = await withThreads(command, job, example.others, random, (others) =>
    throughFiles(command, job, inputs, others),
  )
  assertSameOutput(output, expected, 'the threads write something else for several files')
  assert.deepEqual(spread, alone)
}

export const threads = {
  needs: 'command',
  casesPerRound: 3,
  generate,
  async run({ command }, example) {
    const job = await jobOf(command, example)
    const folder = mkdtempSync(join(tmpdir(), 'percent-codec-fuzz-'))
    try {
      await compareFiles(command, job, example, folder)
      return await compareBlocks(command, job, example, folder)
    } finally {
      rmSync(folder, { recursive: true })
    }
  },
  judge,
}

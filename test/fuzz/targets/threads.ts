// A file that is spread over threads must come to what one filter makes of it. The other threads are played in this
// process, with tiny blocks, and do their work early, late and in any order.
import assert from 'node:assert/strict'
import { Random } from '../random.ts'
import { randomExample } from '../records/examples.ts'
import { assertSameOutput, judge } from '../records/judge.ts'
import { atOnce, inputOf, jobOf, throughFilter } from '../records/run.ts'

function generate(random: Random) {
  const example = randomExample(random, { rowCount: 25 })
  const { whole: _, ...options } = example.options
  // No block is given away until a table's first rows have been read.
  const isTable = example.settings.csv ?? example.settings.tsv
  const head =
    example.head + (isTable && random.chance(0.5) ? example.head.match(/x.*\s*$/)[0].repeat(100) : '')
  return { ...example, options, head, blockSize: random.pick([1, 7, 40, 300]), others: random.between(1, 3) }
}

/** Each works through its tasks in order, as a worker does, but only when the returned `work` picks it. */
function playedThreads({ convertBlock, SLOTS }, job, read, count: number, random: Random) {
  const others = Array.from({ length: count }, () => {
    const tasks = []
    const outputs = Array.from({ length: SLOTS }, () => new Uint8Array(random.pick([50, 4000, 4000])))
    return {
      tasks,
      outputs,
      get isFree() {
        return tasks.length < SLOTS && random.chance(0.95)
      },
      convert: (_fd, block, choice, slot) =>
        new Promise((resolve) => {
          const copy = structuredClone(choice)
          tasks.push(() => resolve(structuredClone(convertBlock(job, read, block, copy, outputs[slot]))))
        }),
      check() {},
    }
  })
  return { others, work: () => random.pick(others).tasks.shift()?.() }
}

async function spreadOver(command, job, example, filter, consume) {
  const random = new Random(example.seed)
  const file = Buffer.from(inputOf(example), 'latin1')
  const read = (into, position) => (position < file.length ? file.copy(into, 0, position) : 0)
  const { others, work } = playedThreads(command, job, read, example.others, random)
  const recordEnd = example.options.nullInput ? 0 : 0x0a
  const from = Math.min(file.length, random.pick([0, 0, 5]))
  // A file may grow while it is read.
  const to = random.chance(0.9) ? file.length : random.between(from, file.length)
  filter.write(file.subarray(0, from))

  let isDone = false
  const setup = {
    filter,
    consume,
    others,
    blockSize: example.blockSize,
    recordEnd,
    afterBlock: async () => {},
  }
  const spreading = command.spread(setup, 0, read, { from, to }).finally(() => {
    isDone = true
  })
  spreading.catch(() => {})
  const eagerness = random.pick([0.1, 1])
  while (!isDone) await (random.chance(eagerness) && work())
  await spreading
}

export const threads = {
  needs: 'command',
  casesPerRound: 3,
  generate,
  async run({ command }, example) {
    const job = await jobOf(command, example)
    const alone = await throughFilter(command, job, atOnce(inputOf(example)))
    const spread = await throughFilter(command, job, (...sink) => spreadOver(command, job, example, ...sink))
    assertSameOutput(spread.output, alone.output, 'the threads write something else')
    assert.deepEqual(spread.error, alone.error)
    // Names are gathered only for the message about a missing field.
    assert.deepEqual({ ...spread.census, names: [] }, { ...alone.census, names: [] })
    return spread
  },
  judge,
}

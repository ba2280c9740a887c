// One case: every build must give the same outcome, and the target's judge must accept it.
import assert from 'node:assert/strict'
import { inspect } from 'node:util'
import { WINDOW } from '../../src/engine/flags.ts'
import { view } from './bytes.ts'
import { Random } from './random.ts'
import { shrink } from './shrink.ts'
import { targets } from './targets/index.ts'

export const TARGET_NAMES = Object.keys(targets)

/** Slow targets get fewer turns, so that all get about the same time. */
export const casesPerRound = (name: string): number => targets[name].casesPerRound ?? 10

/** If a kernel read past its input, these would finish an escape, a character, a line or a field. */
const DIRT = ['4', '%', '%80', '\x80', '\xbf', '\n', '&', '=', '+', '\udc00', '\ud800', '😀', 'a=é&']

function dirtyWindow(codec, { filler, length }) {
  const text = filler.repeat(length / filler.length)
  codec.parseFormEntries(text, { maxNameLength: Infinity })
  codec.decode(text, { invalid: 'keep' })
  codec.encode(text, { invalid: 'replace' })
  codec.encodeBytes(view(text))
}

/** The error that a case fails with, if any. */
async function failure(target, builds, example) {
  try {
    let judged: unknown
    for (const [build, codec] of Object.entries(builds)) {
      if (target.needs && !codec[target.needs]) continue
      const dirty = () => example.dirt && dirtyWindow(codec, example.dirt)
      dirty()
      const outcome = await target.run(codec, example, dirty)
      if (judged) assert.deepEqual({ [build]: outcome }, { [build]: judged })
      else await target.judge(example, outcome)
      judged = outcome
    }
  } catch (error) {
    return error
  }
}

/** Runs the case that a target's name, a seed and an index stand for. Throws a report if it fails. */
export async function checkCase(builds, name: string, seed: number, index: number) {
  const target = targets[name]
  const random = new Random(seed, index, ...Buffer.from(name))
  const example = target.generate(random)
  if (random.chance(0.3))
    example.dirt = { filler: random.pick(DIRT), length: random.chance(0.01) ? WINDOW : 400 }
  const error = await failure(target, builds, example)
  if (!error) return

  const small = await shrink(example, (candidate) => failure(target, builds, candidate))
  const report = [
    `${name} failed. To see it again: npm run fuzz -- --target ${name} --seed ${seed} --case ${index}`,
    'If that passes, an earlier case played a part: repeat the whole run with its seed.',
    inspect(small, { depth: null, maxStringLength: 600 }),
  ]
  throw new Error(report.join('\n'), { cause: (await failure(target, builds, small)) ?? error })
}

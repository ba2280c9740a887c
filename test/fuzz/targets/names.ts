// Names that differ in one character, sent often enough to be cached, and then cut by the window's edge.
import assert from 'node:assert/strict'
import { WINDOW } from '../../../src/engine/flags.ts'
import { view } from '../bytes.ts'

const REPEATS = 40

/** Each body comes after a field of the given length, if any. */
function bodiesOf({ entries, paddings }) {
  const pairs = entries.map(({ text }, index) => [text, `${index}`])
  return paddings.map((padding) =>
    padding ? [['padding', 'x'.repeat(padding - 'padding=&'.length)], ...pairs] : pairs,
  )
}

const write = (pairs) => pairs.map(([name, value]) => `${encodeURIComponent(name)}=${value}`).join('&')

export const names = {
  casesPerRound: 1,

  generate(random) {
    const alphabet = random.pick(['ab', 'abcdefghijklmnopqrstuvwxyz', 'a_é\0 =&中'])
    const stem = random.list(1, random.pick([8, 20, 36, 70]), () => random.pick(alphabet)).join('')
    const variant = () => {
      const at = random.between(0, stem.length)
      const changed = stem.slice(0, at) + String.fromCharCode(random.between(0, 0x17f)) + stem.slice(at + 1)
      return random.pick([changed, changed, changed, stem, stem.slice(at), stem.slice(0, at)])
    }
    return {
      entries: random.list(1, random.pick([4, 30, 200]), () => ({ text: variant() })),
      paddings: [0, ...random.list(4, 4, () => WINDOW - random.between(0, stem.length * 3))],
      asBytes: random.chance(0.5),
    }
  },

  run(codec, example) {
    const bodies = bodiesOf(example)
      .map(write)
      .map(example.asBytes ? view : String)
    for (let i = 0; i < REPEATS; i++) codec.parseForm(bodies[0])
    return bodies.map((body) => JSON.stringify([codec.parseFormEntries(body), codec.parseForm(body)]))
  },

  judge(example, outcomes) {
    bodiesOf(example).forEach((pairs, index) => {
      const form = Object.create(null)
      for (const [name, value] of pairs) form[name] = name in form ? [form[name], value].flat() : value
      assert.equal(outcomes[index], JSON.stringify([pairs, form]))
    })
  },
}

// Forms under `lists`, `duplicates`, `empty` and `dots`: as text or bytes, as pairs, and as multipart bodies.
import { argument } from '../bytes.ts'
import { randomText } from '../inputs.ts'
import { attempt, describeError } from '../outcome.ts'
import * as reference from '../reference-form.ts'
import { consume, judgeForm, randomForm, randomNames, randomOptions } from './forms.ts'
import { withCharset } from './strings.ts'

const KEYS = ['a', 'a', 'b', 'c']
const STEPS = '[] [] [0] [1] [7] [999999999] [1700000000000] [4294967294] [a] [b] [a.b] .a .b .0 .7'.split(
  ' ',
)

/** Few keys, so that they repeat and their shapes collide. */
function collidingNames(random) {
  const [keys, steps] = [random.some(KEYS, 2), random.some(STEPS, 6)]
  if (random.chance(0.1)) steps.push(random.pick(['.', '[', ']', 'x', '.__proto__']))
  return random.list(0, 10, () => random.pick(keys) + random.list(0, 3, () => random.pick(steps)).join(''))
}

const someNames = (random) => (random.chance(0.8) ? collidingNames : randomNames)(random)

function randomShape(random, names) {
  const options = { nested: random.chance(0.7) }
  if (options.nested && random.chance(0.5)) options.dots = true
  const keys = options.nested
    ? names.filter((name) => reference.pathOf(name, options.dots).length === 1)
    : names
  if (random.chance(0.7))
    options.lists = random.list(0, 3, () => random.pick([...KEYS, '0', '7', '', ...keys]))
  if (random.chance(0.7)) options.duplicates = random.pick(['list', 'first', 'last'])
  if (random.chance(0.4)) options.empty = random.pick(['omit', 'omit', 'keep'])
  if (random.chance(0.05)) options.maxDepth = random.between(0, 3)
  return options
}

/** The same names again and again, under other options. */
export const shapes = {
  casesPerRound: 4,
  generate(random) {
    const names = someNames(random)
    const bodies = random.list(1, 6, () => {
      const body = randomForm(random, names, [])
      return { ...body, options: { ...body.options, ...randomShape(random, names) } }
    })
    return { bodies }
  },
  run: (codec, { bodies }) =>
    bodies.map((body) => attempt(() => consume(codec.parseForm(argument(body), withCharset(body.options))))),
  judge({ bodies }, outcomes) {
    for (const [index, body] of bodies.entries())
      judgeForm(reference.parseForm(body, body.options), outcomes[index])
  },
}

function randomEntries(random) {
  const names = someNames(random)
  const { charset: _, ...limits } = randomOptions(random, []) ?? {}
  const entries = names.map((name) => ({
    name,
    text: random.chance(0.25) ? '' : randomText(random, false, true, 0),
    isFile: random.chance(0.2),
    isNamed: random.chance(0.6),
  }))
  return { entries, options: { ...limits, ...randomShape(random, names) } }
}

const pairsOf = (entries) =>
  entries.map(({ name, text, isFile, isNamed }, index) => [
    name,
    isFile ? new File([text], isNamed ? `${index}.txt` : '') : text,
  ])

export const pairs = {
  generate: randomEntries,
  run: (codec, { entries, options }) =>
    attempt(() => consume(codec.parseForm(pairsOf(entries).values(), options))),
  judge: ({ entries, options }, outcome) =>
    judgeForm(reference.parseForm(pairsOf(entries), options), outcome),
}

/** The runtime's own writer and parser, which mend line breaks and lone surrogates, stand on both sides. */
function requestOf(entries) {
  const body = new FormData()
  for (const [name, value] of pairsOf(entries)) body.append(name || 'empty', value)
  return new Request('http://localhost/', { method: 'POST', body })
}

export const multipart = {
  needs: 'readForm',
  casesPerRound: 1,
  generate: randomEntries,
  run: (codec, { entries, options }) =>
    codec.readForm(requestOf(entries), { ...options, multipart: true }).then(
      (form) => ({ value: consume(form) }),
      (error) => ({ error: describeError(error) }),
    ),
  async judge({ entries, options }, outcome) {
    judgeForm(reference.parseForm([...(await requestOf(entries).formData())], options), outcome)
  },
}

// The drop-ins for qs and node:querystring, against the real ones.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import nodeQuerystring from 'node:querystring'
import { engine } from 'percent-codec'
import ourQs from 'percent-codec/qs'
import ourQuerystring from 'percent-codec/querystring'
import realQs from 'qs'
import { outcome } from '../../qs/support.ts'
import { randomText } from '../inputs.ts'
import { randomChoices, randomNames, randomQueries, spelledForQs } from '../queries.ts'

const require = createRequire(import.meta.url)

/** The drop-ins on a build's engine. The CommonJS copy that builds.ts loads last has no WebAssembly. */
function dropIns(codec) {
  const { name } = codec.engine()
  if (name === engine().name) return { qs: ourQs, querystring: ourQuerystring }
  assert.equal(require('percent-codec').engine().name, name)
  return { qs: require('percent-codec/qs'), querystring: require('percent-codec/querystring') }
}

const switches = (names) => Object.fromEntries(names.split(' ').map((name) => [name, [true]]))

function typed(text, decode, charset, type) {
  const decoded = decode(text, decode, charset)
  if (type === 'key') return decoded === 'b' ? null : decoded
  return (
    new Map([
      ['1', 1],
      ['2', false],
      ['x', new Date(0)],
    ]).get(decoded) ?? decoded
  )
}

export const PARSE_OPTIONS = {
  ...switches('allowEmptyArrays allowPrototypes allowSparse charsetSentinel comma decodeDotInKeys'),
  ...switches('ignoreQueryPrefix interpretNumericEntities plainObjects strictDepth strictNullHandling'),
  allowDots: [true, false],
  arrayLimit: [-1, 0, 1, 2, 3, 100, 200],
  charset: ['iso-8859-1'],
  decoder: [typed],
  delimiter: [';', /[;&]/],
  depth: [false, 0, 1, 2, Infinity],
  duplicates: ['first', 'last'],
  parameterLimit: [1, 3, Infinity],
  parseArrays: [false],
  strictMerge: [false],
  throwOnLimitExceeded: [true],
}

/** By default a long list stays a list, where qs makes an object of it. Such lists have tests of their own. */
const mayMakeLongList = (text, { comma }) => text.split(comma ? /[&;,]/ : /[&;]/).length > 16

/** A series is long now and then, so that the layout of its result is remembered. Other options must not use it. */
export const qs = {
  casesPerRound: 4,
  generate(random) {
    const usual = randomChoices(random, PARSE_OPTIONS)
    const others = { ...usual, ...randomChoices(random, PARSE_OPTIONS), delimiter: usual.delimiter }
    const queries = randomQueries(random, random.chance(0.05) ? 70 : 2, false, usual.delimiter)
    return { bodies: queries.map((text, index) => ({ text, options: index < 65 ? usual : others })) }
  },
  run: (codec, { bodies }) =>
    bodies.map(({ text, options }) => outcome(() => dropIns(codec).qs.parse(text, options))),
  judge({ bodies }, outcomes) {
    bodies.forEach(({ text, options }, index) => {
      if (options.arrayLimit === undefined && mayMakeLongList(text, options)) return
      const expected = outcome(() => realQs.parse(spelledForQs(text, options), options))
      assert.equal(outcomes[index], expected)
    })
  },
}

/** A target that gives one function of qs an object, on which no difference is allowed. */
const onObjects = (name: 'parse' | 'stringify', choices, randomInput) => ({
  casesPerRound: 4,
  generate: (random) => ({ object: randomInput(random), options: randomChoices(random, choices) }),
  run: (codec, { object, options }) => outcome(() => dropIns(codec).qs[name](object, options)),
  judge: ({ object, options }, ours) =>
    assert.equal(
      ours,
      outcome(() => realQs[name](object, options)),
    ),
})

const ITEMS = ['x', 'x,y', '', 0, null, ['p', 'q'], [], { b: 'c' }, { 0: ['d'] }]

export const qsObjects = onObjects('parse', PARSE_OPTIONS, (random) =>
  Object.fromEntries(randomNames(random).map((name) => [name, structuredClone(random.pick(ITEMS))])),
)

const STRINGIFY_OPTIONS = {
  ...switches('addQueryPrefix allowEmptyArrays charsetSentinel commaRoundTrip encodeDotInKeys'),
  ...switches('encodeValuesOnly skipNulls strictNullHandling'),
  allowDots: [true, false],
  arrayFormat: ['indices', 'brackets', 'repeat', 'comma', 'comma'],
  charset: ['iso-8859-1'],
  delimiter: [';', ''],
  depth: [0, 1, 2],
  encode: [false],
  encoder: [(value, encode, ...rest) => `<${typeof value} ${rest} ${encode(value, encode, ...rest)}>`],
  filter: [
    ['b', 'a', 0, 'a.b', null],
    (name, value) => (typeof value === 'string' && name.length % 2 ? `${name} ${value}` : value),
    (name, value) => (name.endsWith('b]') ? undefined : (value ?? 'none')),
  ],
  format: ['RFC1738', 'WHATWG'],
  indices: [false, true],
  serializeDate: [(date) => date.getTime(), () => null],
  sort: [(a, b) => (`${a}` < `${b}` ? 1 : -1)],
}

const KEYS = ['a', 'b', 'a.b', '', '0', 'é ~*(', '%20', '[x]', '\ud83d']
const LEAVES = [null, undefined, '', 'a b,c', '%20+', '\udc00x', 1.5, 2n, true, new Date(7), Buffer.from('é')]

function randomObject(random, depth = 3) {
  const key = () => (random.chance(0.8) ? random.pick(KEYS) : randomText(random, false))
  return Object.fromEntries(random.list(0, 3, () => [key(), randomValue(random, depth)]))
}

function randomValue(random, depth) {
  if (depth === 0 || random.chance(0.5))
    return random.chance(0.5) ? random.pick(LEAVES) : randomText(random, false)
  if (random.chance(0.5)) return randomObject(random, depth - 1)
  return random.list(0, 3, () => randomValue(random, depth - 1))
}

export const qsStringify = onObjects('stringify', STRINGIFY_OPTIONS, randomObject)

const QUERYSTRING_OPTIONS = { separator: [';', '&&'], equals: [']=', ','], maxKeys: [0, 1, 3] }

function parseAndWrite(module, text, { separator, equals, maxKeys }) {
  const form = module.parse(text, separator, equals, { maxKeys })
  return [outcome(() => form), module.stringify(form, separator, equals)]
}

export const querystring = {
  casesPerRound: 4,
  generate(random) {
    const options = randomChoices(random, QUERYSTRING_OPTIONS, 2)
    return { text: randomQueries(random, 1, false, options.separator)[0].toWellFormed(), options }
  },
  run: (codec, { text, options }) => parseAndWrite(dropIns(codec).querystring, text.toWellFormed(), options),
  judge({ text, options }, answers) {
    // Node garbles "raw text beyond ASCII beside a bad escape", so it is given that text escaped.
    const escaped = text.toWellFormed().replace(/\P{ASCII}+/gu, encodeURIComponent)
    assert.deepEqual(answers, parseAndWrite(nodeQuerystring, escaped, options))
  },
}

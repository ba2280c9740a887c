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
import { randomChoices, randomQueries, spelledForQs } from '../queries.ts'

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
  return decoded === '1' ? 1 : decoded
}

export const PARSE_OPTIONS = {
  ...switches('allowEmptyArrays allowPrototypes allowSparse charsetSentinel comma decodeDotInKeys'),
  ...switches('ignoreQueryPrefix interpretNumericEntities plainObjects strictDepth strictNullHandling'),
  allowDots: [true, false],
  arrayLimit: [0, 1, 3, 200],
  charset: ['iso-8859-1'],
  decoder: [typed],
  delimiter: [';'],
  depth: [false, 0, 1, 2, Infinity],
  duplicates: ['first', 'last'],
  parameterLimit: [1, 3, Infinity],
  parseArrays: [false],
  strictMerge: [false],
  throwOnLimitExceeded: [true],
}

/** By default a long list stays a list, where qs makes an object of it. Such lists have tests of their own. */
const mayMakeLongList = (text, { comma }) => text.split(comma ? /[&;,]/ : /[&;]/).length > 16

/** A series is long now and then, so that the layout of its result is remembered. */
export const qs = {
  casesPerRound: 4,
  generate(random) {
    const options = randomChoices(random, PARSE_OPTIONS)
    const queries = randomQueries(random, random.chance(0.05) ? 70 : 2, false, options.delimiter)
    return { bodies: queries.map((text) => ({ text })), options }
  },
  run: (codec, { bodies, options }) =>
    bodies.map(({ text }) => outcome(() => dropIns(codec).qs.parse(text, options))),
  judge({ bodies, options }, outcomes) {
    bodies.forEach(({ text }, index) => {
      if (options.arrayLimit === undefined && mayMakeLongList(text, options)) return
      const expected = outcome(() => realQs.parse(spelledForQs(text, options), options))
      assert.equal(outcomes[index], expected)
    })
  },
}

const STRINGIFY_OPTIONS = {
  ...switches('addQueryPrefix allowDots allowEmptyArrays charsetSentinel commaRoundTrip encodeDotInKeys'),
  ...switches('encodeValuesOnly skipNulls strictNullHandling'),
  arrayFormat: ['brackets', 'repeat', 'comma'],
  charset: ['iso-8859-1'],
  delimiter: [';'],
  encode: [false],
  format: ['RFC1738', 'WHATWG'],
}

function randomValue(random, depth) {
  if (depth > 0 && random.chance(0.5)) {
    const items = random.list(0, 3, () => randomValue(random, depth - 1))
    const key = () =>
      random.chance(0.8) ? random.pick(['a', 'b', 'a.b', '', '0']) : randomText(random, false)
    return random.chance(0.5) ? items : Object.fromEntries(items.map((item) => [key(), item]))
  }
  return random.chance(0.3) ? random.pick([null, undefined, '', 1.5, true]) : randomText(random, false)
}

export const qsStringify = {
  casesPerRound: 4,
  generate: (random) => ({
    object: { a: randomValue(random, 3), b: randomValue(random, 1) },
    options: randomChoices(random, STRINGIFY_OPTIONS),
  }),
  run: (codec, { object, options }) => outcome(() => dropIns(codec).qs.stringify(object, options)),
  judge: ({ object, options }, written) =>
    assert.equal(
      written,
      outcome(() => realQs.stringify(object, options)),
    ),
}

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

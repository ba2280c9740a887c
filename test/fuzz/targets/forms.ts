import assert from 'node:assert/strict'
import { isUtf8 } from 'node:buffer'
import { isDeepStrictEqual } from 'node:util'
import { argument, content, percent, utf8 } from '../bytes.ts'
import { asInput, nearEdge, randomParts, randomText, Writer } from '../inputs.ts'
import { attempt, describeError, describeFault, equalTo } from '../outcome.ts'
import { findLoneSurrogate } from '../reference.ts'
import * as reference from '../reference-form.ts'
import { drain, interrupted } from './streams.ts'
import { legacyText, randomLabel, withCharset } from './strings.ts'

const WORDS = [
  'a',
  'b',
  'id',
  'name',
  'é',
  'š',
  'a b',
  'a+b',
  'a.b',
  'toString',
  'constructor',
  'length',
  '?a',
  '0',
  '7',
]
const KEYS = [
  '',
  '',
  '0',
  '0',
  '1',
  '1',
  '2',
  '3',
  '17',
  '01',
  '-1',
  '989',
  '999999999',
  '4294967294',
  '4294967295',
]

function randomName(random, words) {
  if (random.chance(0.01))
    return random.pick(['', '__proto__', 'a[__proto__]', '__proto__[a]', `a${'[0]'.repeat(33)}`])
  const keys = random.list(
    0,
    random.pick([0, 1, 3]),
    () => `[${random.pick(random.chance(0.7) ? KEYS : words)}]`,
  )
  const name = random.pick(words) + keys.join('')
  return random.chance(0.05) ? misspell(random, name) : name
}

/** A near miss, such as a cache of names could take for the name itself. */
function misspell(random, name) {
  const at = random.between(0, name.length)
  const similar = String.fromCharCode(name.charCodeAt(at) ^ random.pick([1, 0x20, 0x80, 0x100]))
  const put = random.pick([similar, similar, '', '[', ']', '=', '&', '\0', '%41'])
  return (name.slice(0, at) + put + name.slice(at + random.pick([0, 1, 1]))).toWellFormed()
}

export function randomNames(random) {
  const stem = 'field_name_'.repeat(30).slice(0, random.between(1, random.pick([8, 40, 300])))
  const words = random.chance(0.7) ? random.some(WORDS, 4) : random.list(1, 9, () => misspell(random, stem))
  if (random.chance(0.003)) return random.list(100, 1500, (index) => `${words[0]}${index}`)
  return random.list(0, random.pick([3, 3, 8, 8, 40]), () => randomName(random, words))
}

function changeNames(random, names) {
  const at = random.between(0, names.length)
  const name = names[at] ?? 'z'
  const changes = [
    [name],
    [],
    [misspell(random, name)],
    [name, name],
    [random.pick([name, ...names])],
    [name, 'new'],
  ]
  return random.chance(0.1) ? names.toReversed() : names.toSpliced(at, 1, ...random.pick(changes))
}

function randomBody(random, names, asBytes, label) {
  const writer = new Writer(random, asBytes, true)
  const escaping = random.pick([0, 0, 0.2, 1])
  const flaws = random.pick([0, 0, 0, 0.1])
  const writeName = (name) =>
    name.replace(/./gsu, (character) => {
      if (!'&=+%'.includes(character) && !random.chance(escaping)) {
        return character === ' ' ? '+' : asBytes ? utf8(character) : character
      }
      return utf8(character).replace(/./gs, (byte) => percent(byte.charCodeAt(0)))
    }) + (random.chance(flaws / 2) ? writer.flaw() : '')
  const writeValue = () => {
    if (label) return legacyText(random, label, asBytes)
    if (random.chance(0.0003)) return writer.filler(nearEdge(random))
    return writer.text(random.between(0, random.chance(0.02) ? 600 : 12), Number(random.chance(flaws)))
  }
  const fields = names.map((name) => writeName(name) + (random.chance(0.9) ? `=${writeValue()}` : ''))
  if (!label && random.chance(0.004)) fields.unshift(`x=${writer.filler(nearEdge(random) - 2)}`)
  return fields.join(random.chance(0.9) ? '&' : '&&')
}

export function randomOptions(random, limits) {
  if (random.chance(0.3)) return undefined
  const options = {}
  if (random.chance(0.5)) options.invalid = random.pick(['throw', 'replace', 'keep'])
  if (random.chance(0.1)) options.plus = random.chance(0.3)
  if (random.chance(0.05)) options.charset = randomLabel(random, { invalid: 'keep', ...options })
  for (const limit of ['maxFields', 'maxNameLength', ...limits]) {
    if (random.chance(0.1))
      options[limit] = random.pick([random.between(0, 4), random.between(0, 40), Infinity])
  }
  return options
}

export function randomForm(random, names, limits) {
  const options = randomOptions(random, limits)
  const asBytes = random.chance(0.5)
  const text =
    random.chance(0.1) && !options?.charset
      ? randomText(random, asBytes, true)
      : randomBody(random, names, asBytes, options?.charset)
  return { ...asInput(text, asBytes), options }
}

/** Copies a result with its order of keys, then spoils it: no later result may share a part of it. */
export function consume(value) {
  if (typeof value === 'string') return value
  if (value instanceof File) return { file: value.name, size: value.size }
  if (Array.isArray(value)) return value.splice(0, value.length, 'spoilt').map(consume)
  assert.ok(!('hasOwnProperty' in value), 'an object inherits from Object')
  const entries = Object.entries(value).map(([name, child]) => [name, consume(child)])
  value[entries[0]?.[0] ?? 'a'] = 'spoilt'
  return { entries }
}

function assertOneOf(error, faults) {
  const allowed = faults.map(describeFault)
  if (!allowed.some((one) => isDeepStrictEqual(one, error))) assert.deepEqual(error, allowed[0])
}

const toEntries = (fields) => fields.map(({ name, value }) => [name, value])

export function judgeForm({ form, fields, faults }, outcome) {
  if (faults.length > 0) assertOneOf(outcome.error, faults)
  else assert.deepEqual(outcome, { value: form ? consume(form) : toEntries(fields) })
}

/** A series of bodies, as a server sees: the same names again and again, with small changes. */
const series = (nestedChance) => ({
  casesPerRound: 2,
  generate(random) {
    let names = randomNames(random)
    const bodies = random.list(1, 6, () => {
      if (random.chance(0.6)) names = changeNames(random, names)
      if (random.chance(0.15)) return { call: 'parseFormEntries', ...randomForm(random, names, []) }
      const body = { call: 'parseForm', ...randomForm(random, names, ['maxDepth']) }
      return random.chance(nestedChance) ? { ...body, options: { ...body.options, nested: true } } : body
    })
    return { bodies: random.chance(0.3) ? bodies.flatMap((body) => [body, body, body]) : bodies }
  },
  run: (codec, { bodies }) =>
    bodies.map((body) => attempt(() => consume(codec[body.call](argument(body), withCharset(body.options))))),
  judge({ bodies }, outcomes) {
    bodies.forEach((body, index) => {
      const read = body.call === 'parseForm' ? reference.parseForm : reference.readFields
      judgeForm(read(body, body.options), outcomes[index])
    })
  },
})

export const forms = series(0.05)
export const nesting = series(0.9)

export const formStreams = {
  casesPerRound: 2,
  generate(random) {
    const { options, ...body } = randomForm(random, randomNames(random), ['maxFieldBytes'])
    const chunks = randomParts(random, content(body)).map((part) => asInput(part, body.text === undefined))
    return { chunks, options }
  },
  run: (codec, { chunks, options }, dirty) =>
    drain(codec.streamFormEntries(interrupted(chunks, dirty), withCharset(options))),
  judge({ chunks, options = {} }, { items, error }) {
    const whole = chunks.map(content).join('')
    const asBytes = chunks[0]?.text === undefined
    // A stream is bytes underneath, so it ends at a lone surrogate that is not replaced.
    const lone = options.invalid === 'replace' ? -1 : findLoneSurrogate(whole)
    const end = lone < 0 ? whole.length : whole.lastIndexOf('&', lone) + 1
    const { fields, faults } = reference.readFields(asInput(whole.slice(0, end), asBytes), options, true)
    assert.deepEqual(items, toEntries(fields))
    if (lone < 0 || faults.length > 0) assertOneOf(error, faults)
    else if (utf8(whole.slice(end, lone)).length > options.maxFieldBytes)
      assert.equal(error?.code, 'TOO_LARGE')
    else assert.deepEqual(error, { name: 'PercentError', code: 'LONE_SURROGATE', offset: lone, status: 400 })
  },
}

export const requests = {
  needs: 'readForm',
  casesPerRound: 1,
  generate(random) {
    const options = { ...randomOptions(random, ['maxDepth']), nested: random.chance(0.5) }
    const body = randomBody(random, randomNames(random), true, options.charset)
    return { chunks: randomParts(random, body).map((bytes) => ({ bytes })), options }
  },
  run(codec, { chunks, options: { charset = 'utf-8', ...options } }, dirty) {
    const headers = { 'content-type': `application/x-www-form-urlencoded; charset=${charset}` }
    const body = ReadableStream.from(interrupted(chunks, dirty))
    const request = new Request('http://localhost/', { method: 'POST', headers, body, duplex: 'half' })
    return codec.readForm(request, options).then(
      (form) => ({ value: consume(form) }),
      (error) => ({ error: describeError(error) }),
    )
  },
  judge({ chunks, options }, outcome) {
    const body = { bytes: chunks.map(content).join('') }
    const unescaped = body.bytes.replace(/%([\da-f]{2})/gi, (_, hex) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    )
    const mislabelled = options.charset === 'windows-1252' && isUtf8(Buffer.from(unescaped, 'latin1'))
    judgeForm(reference.parseForm(body, mislabelled ? { ...options, charset: undefined } : options), outcome)
  },
}

function randomValue(random, depth, nested) {
  if (depth > 0 && random.chance(0.35)) {
    const children = random.list(0, 4, () => randomValue(random, depth - 1, nested))
    if (!nested || random.chance(0.5)) return children
    return Object.fromEntries(children.map((child) => [random.pick(WORDS), child]))
  }
  if (random.chance(0.2)) return random.pick([undefined, null, true, false, -0, 1.5, 1e21, -7n, ''])
  return randomText(random, false, false, 0.003)
}

export const stringify = {
  generate(random) {
    const options = {
      nested: random.chance(0.5),
      invalid: random.pick([undefined, 'replace', 'replace', 'keep']),
      plus: random.pick([undefined, true, false]),
    }
    if (options.nested && random.chance(0.5)) options.dots = true
    if (random.chance(0.1)) options.charset = randomLabel(random)
    const entries = random.list(0, random.pick([6, 6, 30]), () => ({
      text: random.chance(0.7) ? random.pick(WORDS) : randomText(random, false, false, 0),
      value: randomValue(random, options.nested ? 3 : 1, options.nested),
    }))
    return { entries, asObject: random.chance(0.5), options }
  },
  run: (codec, example) => attempt(() => codec.stringifyForm(formOf(example), withCharset(example.options))),
  judge: equalTo((example) => {
    const form = formOf(example)
    return reference.stringifyForm(example.asObject ? Object.entries(form) : form, example.options)
  }),
}

function formOf({ entries, asObject }) {
  const pairs = entries.map(({ text, value }) => [text, value])
  return asObject ? Object.fromEntries(pairs) : pairs
}

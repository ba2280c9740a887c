// `redact` and `edit` on text with no structure, for what must hold whatever the input is.
import assert from 'node:assert/strict'
import { parse } from 'csv-parse/sync'
import { fromUtf8, utf8 } from '../bytes.ts'
import type { Random } from '../random.ts'
import { commandOn, everyWay, valuesIn } from './changes.ts'
import { JSON_WRITERS } from './wrappers.ts'

// biome-ignore format: several to a row
const PIECES = [
  ...`aa1/?&=#;:@%"'\\ ,|()[]{}<>.\t\né。`, 'sig=', 'sig=', '?sig=', '&sig=', 'token', 'a://', 'a://u:', '%3D', '%26',
  '%40', '%253D', '%3A%2F%2F', '\\u0026', '\\u003d', '\\n', '\\x26', '&amp;', '\x1b[0m', 'GET /', ' HTTP/1.1', '\ud800',
]
const OFTEN = ['sig=', '?sig=', 'a']

const rowOf = (cells: string[]) => cells.map((text) => `"${text.replaceAll('"', '""')}"`).join()

/** A value of JSON with every string emptied. */
const shapeOf = (json: string) => JSON.parse(json, (_, value) => (typeof value === 'string' ? '' : value))

/** A mask may swallow a sign that decided how the rest was read. The output is then read in another way. */
const keepsReading = (before: string, after: string) => signsOf(before) === signsOf(after)
const signsOf = (text: string) => text.match(/["'?/\\=:,;|()[\]{}\s]|GET|HTTP/g)?.join()

/** Padding stays. */
const NO_SECRET = /^(REDACTED|(=|%3D|\\+u003d)*)$/

function generate(random: Random) {
  const pieces = [...random.some(PIECES, 12), random.pick(OFTEN)]
  return {
    chunks: random.list(1, 30, () => random.pick(pieces)),
    writer: random.pick(Object.keys(JSON_WRITERS)),
    seed: random.between(0, 2 ** 30),
  }
}

async function run(codec, { chunks, writer, seed }) {
  const given = chunks.join('')
  const text = given.toWellFormed()
  const string = JSON_WRITERS[writer](given)
  const json = `{"u":${string},"v":[${string},1]}\n`
  const table = `u,v\n${rowOf([text, text])}\n`

  async function redacted(settings: object, input: string, way = commandOn) {
    const { output, error } = await way(codec, 'redact', settings, utf8(input), seed)
    assert.equal(error, undefined)
    const again = await commandOn(codec, 'redact', settings, output)
    if (keepsReading(input, output)) assert.equal(again.output, output, 'a second run changes it')
    return fromUtf8(output)
  }
  async function assertOnlyMasks(settings: object, input: string) {
    const reading = { ...settings, param: 'sig' }
    const result = await redacted(settings, input)
    if (!keepsReading(input, result)) return
    const { output } = await commandOn(codec, 'extract', reading, utf8(result))
    assert.deepEqual(
      valuesIn(output).filter((value) => !NO_SECRET.test(value)),
      [],
      `extract finds a value with ${Object.keys(settings)}`,
    )
  }

  const called = codec.redact(given)
  if (keepsReading(given, called)) assert.equal(codec.redact(called), called, 'a second call changes it')
  assert.equal(await redacted({}, text, everyWay), called.toWellFormed(), 'the call differs from the command')
  for (const settings of [{}, { json: '**' }, { json: 'u', urls: true }])
    assert.deepEqual(shapeOf(await redacted(settings, json)), shapeOf(json))
  assert.deepEqual(
    parse(await redacted({ csv: '*', separator: ',' }, table)).map(({ length }) => length),
    [2, 2],
  )
  await assertOnlyMasks({ form: true }, text)
  await assertOnlyMasks({ csv: 'u', separator: ',' }, table)
  await assertOnlyMasks({ urls: true }, text)

  assert.equal(codec.editQuery(given, { drop: 'none' }), given)
  for (const [settings, input] of [
    [{}, text],
    [{ json: '**' }, json],
    [{ csv: '*', separator: ',' }, table],
  ] as const) {
    const kept = await commandOn(codec, 'edit', { ...settings, urls: true, drop: 'none' }, utf8(input))
    assert.deepEqual(kept, { output: utf8(input), error: undefined })
  }
  const changes = { urls: true, drop: 'sig', set: ['a=1'], sort: true, allowFormulas: true }
  const { output } = await commandOn(codec, 'edit', { ...changes, csv: '*', separator: ',' }, utf8(table))
  assert.deepEqual(
    parse(output).map(({ length }) => length),
    [2, 2],
  )
  const { allowFormulas: _, ...inJson } = changes
  for (const settings of [{}, { json: '**' }])
    assert.deepEqual(
      shapeOf((await commandOn(codec, 'edit', { ...inJson, ...settings }, utf8(json))).output),
      shapeOf(json),
    )
  return { called, output }
}

/** `run` checks as it goes, so all that is left is that the builds agree. */
export const junk = { needs: 'command', casesPerRound: 1, generate, run, judge() {} }

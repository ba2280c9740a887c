// `createMapStream`. Its function gets each chosen value whole. Reading the output gives what the function returned and
// leaves every other byte as it was, or else the stream fails on the line whose result the format cannot hold.
import assert from 'node:assert/strict'
import { fromUtf8, isUtf8, spell, utf8 } from '../bytes.ts'
import { randomParts } from '../inputs.ts'
import { attempt } from '../outcome.ts'
import { Random } from '../random.ts'
import { randomExample } from '../records/examples.ts'
import { assertSameOutput, assertStopsIn } from '../records/judge.ts'
import { entriesOf, jobFor, lacksField } from '../records/reference/index.ts'
import type { Entry, Field } from '../records/reference/model.ts'
import { becomesFormula } from '../records/reference/values/formulas.ts'
import { mapUrls } from '../records/reference/values/in-text.ts'
import { inputOf, optionsOf, throughStream } from '../records/run.ts'

const MARKS = [...'aaé😀  ""\\\\,;|:\t\n\r\0[]#-=+@(%', '', '\\N', '\\x41', '\\n', '%41', '\ud800', '\udc00']

function generate(random: Random) {
  const example = randomExample(random, { commands: ['decode'], isLong: random.chance(0.003) })
  const { allowMissing, allowFormulas, quoteFormulas } = example.options
  // Between tabs a quote that is never closed is text, and any quote that a result gains could close it.
  const hasLooseQuotes = example.settings.csv && example.settings.separator === '\t'
  // There, a cell with both a tab and a line break is written well, but is refused when it is read.
  const marks = random.some(MARKS, 4).map((mark) => (hasLooseQuotes ? mark.replace(/[\r\n]/g, ' ') : mark))
  const quoted = hasLooseQuotes ? example.bytes.replaceAll('"', '') : example.bytes
  // In JSON, the raw bytes of half a surrogate pair may pass for its escape.
  const bytes = example.settings.json ? quoted.replace(/\xed(?=[\xa0-\xbf])/g, '\xee') : quoted
  return {
    ...example,
    // Around a URL, half a surrogate pair is no part of any value.
    bytes: example.settings.urls && example.settings.json ? bytes.replace(/\\ud/gi, '\\u0') : bytes,
    options: { allowMissing, allowFormulas, quoteFormulas },
    // In each, `$` stands for the value.
    results: random.list(1, 4, () => random.list(1, 3, () => random.pick([...marks, '$'])).join('')),
  }
}

/** It depends on the value alone, and leaves about one in three unchanged. */
function changed(value: string, { results, seed }): string {
  const random = new Random(seed, value.length, ...Buffer.from(value.slice(0, 20)))
  return random.chance(0.3) ? value : random.pick<string>(results).split('$').join(value)
}

async function run(codec, example) {
  async function through(parts: string[]) {
    const values = []
    function change(value: string) {
      values.push(value)
      // The function may call the package.
      codec.decode(value, { invalid: 'keep' })
      return changed(value, example)
    }
    const { items, error } = await throughStream(codec.createMapStream(change, optionsOf(example)), parts)
    return { values, output: items.map(spell).join(''), error }
  }
  const input = inputOf(example)
  const outcome = await through([input])
  assert.deepEqual(
    await through(randomParts(new Random(example.seed), input)),
    outcome,
    'the chunking matters',
  )
  return outcome
}

/** Nulls are left out, and so is a field that was chosen twice or lies within another. */
function valuesIn({ fields = [] }: Entry): Field[] {
  const chosen = []
  for (const field of fields) {
    const isRepeat = chosen.some(({ end }) => field.end <= end)
    if (!isRepeat && attempt(() => field.read()).value !== null) chosen.push(field)
  }
  return chosen
}

/** Whether a result would split its record, or be read as a null, a blank or a comment. */
function cannotHold(result: string, record: string, job): boolean {
  if (job.json || job.logfmt || job.csv) return false
  const splits = /[\r\n]/.test(result)
  if (job.log) return result === '-' || (record.includes('\t') && /[\t\r\n]|^#/.test(result))
  if (!job.tsv) return splits
  const makesBlank = result === '' && !record.includes(job.separator)
  return splits || result.includes(job.separator) || result === '\\N' || makesBlank
}

/** A string of JSON may hold half a surrogate pair. */
function textOf(bytes: string | undefined, job): string | undefined {
  try {
    if (isUtf8(bytes))
      return job.json
        ? JSON.parse(fromUtf8(bytes).replace(/[^ -\uffff]/g, (c) => JSON.stringify(c).slice(1, -1)))
        : fromUtf8(bytes)
  } catch {}
}

/** What the function is given for a field's bytes, and the bytes that take their place if they change. */
function mapped(bytes: string | undefined, example, job) {
  const values = []
  let isSound = bytes !== undefined
  function change(value: string | undefined): string {
    const result = value === undefined ? '' : changed(value, example)
    isSound &&= value !== undefined && (result === value || result.isWellFormed())
    values.push(value)
    return result === value ? undefined : utf8(result)
  }
  const result = job.urls
    ? mapUrls(bytes ?? '', (url) => change(textOf(url, {})) ?? url)
    : change(textOf(bytes, job))
  return { values, isSound, result: job.urls && result === bytes ? undefined : result }
}

/** What becomes of a record: each chosen field's value and result, and whether the stream must or may fail there. */
function planFor(entry: Entry, input: string, example, job) {
  let changedTo = 0
  const fields = valuesIn(entry).map((field) => {
    if (field.at < changedTo) return { values: [] }
    const bytes = job.json && !job.urls ? input.slice(field.at, field.end) : attempt(() => field.read()).value
    const { values, isSound, result } = mapped(bytes, example, job)
    if (!isSound) return { values, mustFail: true }
    if (result === undefined) return { values }
    changedTo = field.end
    const isFormula = (job.csv ?? job.tsv) && !job.allowFormulas && becomesFormula(bytes, result)
    return {
      at: field.at,
      values,
      result: isFormula ? `'${result}` : result,
      mustFail: isFormula && !job.quoteFormulas,
      mayFail: cannotHold(result, input.slice(entry.at, entry.end), job),
    }
  })
  return {
    values: fields.flatMap(({ values }) => values),
    results: new Map(fields.flatMap(({ at, result }) => (result === undefined ? [] : [[at, result]]))),
    mustFail: Boolean(entry.fault) || fields.some(({ mustFail }) => mustFail),
    mayFail: fields.some(({ mayFail }) => mayFail),
  }
}

/** A log is read back by columns, since its names depend on what its fields hold. */
const cellsOf = (entry: Entry) => entry.columns ?? entry.fields ?? []

/** A log's line is not read back if a change to one column may change how the others are read. */
function isOddLine(entry: Entry, input: string, results): boolean {
  const line = input.slice(entry.at, entry.end)
  const textOf = ({ at, end }) => input.slice(at, end)
  const isBare = ({ at }) => input[at - 1] !== '"'
  const isUnclosed = (column) => isBare(column) && /^"|^\[[^\]]*$/.test(textOf(column))
  const mayEndRequest = (column) => isBare(column) && textOf(column).includes('"') && line.includes('HTTP/')
  const losesHaproxyTime = (column) => results.has(column.at) && /:\d\d\.\d{3}]/.test(textOf(column))
  const losesFirstTab = (column) => results.has(column.at) && textOf(column).includes('\t')
  const isColumn = ({ at, end }) => entry.columns.some((column) => column.at === at && column.end === end)
  const changesColumns = valuesIn(entry).every((field) => !results.has(field.at) || isColumn(field))
  // With more words, a short line may come to have one for each name.
  const names = [...input.slice(0, entry.at).matchAll(/#fields:?(.*)/gi)].at(-1)?.[1].match(/\S+/g) ?? []
  return (
    [isUnclosed, mayEndRequest, losesHaproxyTime, losesFirstTab].some((isOdd) => entry.columns.some(isOdd)) ||
    entry.columns.length < names.length ||
    !changesColumns ||
    line.includes('request: "')
  )
}

/** The bytes of a record, cut at the cells with these indices. A field of a log or of logfmt may gain or lose its quotes. */
function around(entry: Entry, text: string, indices: number[], job): string[] {
  const edges = indices.map((i) => cellsOf(entry)[i] ?? assert.fail('a field is lost'))
  const gaps = [...edges, { at: entry.end }].map(({ at }, i) => text.slice(edges[i - 1]?.end ?? entry.at, at))
  return job.log || job.logfmt ? gaps.map((gap) => gap.replace(/^"|"$/g, '')) : gaps
}

function assertReadsBack(before: Entry, after: Entry, { input, output, results, job }): void {
  const indices = cellsOf(before).flatMap(({ at }, i) => (results.has(at) ? [i] : []))
  assert.deepEqual(
    around(after, output, indices, job),
    around(before, input, indices, job),
    'other bytes have changed',
  )
  for (const i of indices) {
    assert.equal(
      cellsOf(after)[i].read(),
      results.get(cellsOf(before)[i].at),
      'a result is read back as something else',
    )
  }
}

function judge(example, { values, output, error }) {
  const input = inputOf(example)
  const job = jobFor('decode', optionsOf(example))
  const written = entriesOf(output, job.log ? { ...job, names: [] } : job)
  const entries = []
  let [calls, end] = [0, 0]
  for (const entry of entriesOf(input, job)) {
    entries.push(entry)
    const plan = planFor(entry, input, example, job)
    const isOdd = entry.columns && plan.results.size > 0 && isOddLine(entry, input, plan.results)
    const stopsAtEnd = error?.offset === entry.end && entry.end === input.length
    const stopsHere = error?.code !== 'UNKNOWN_FIELD' && (error?.offset < entry.end || stopsAtEnd)
    if (plan.mustFail || (stopsHere && (plan.mayFail || isOdd))) {
      assertStopsIn(entry, error, input)
      return assertSameOutput(output.slice(end).replace(/^\xef\xbb\xbf/, ''), '', 'a bad record is written')
    }
    assert.ok(!stopsHere, `it must not stop: ${error?.reason}`)
    assert.deepEqual(values.slice(calls, calls + plan.values.length), plan.values, 'the values are wrong')
    calls += plan.values.length

    // A last line that has no ending vanishes if it becomes empty.
    const empty = { at: output.length, end: output.length, read: () => '' }
    const after = written.next().value ?? { ...empty, fields: job.format === 'lines' ? [empty] : [] }
    if (!isOdd) assertReadsBack(entry, after, { input, output, results: plan.results, job })
    end = after.end
  }
  assert.equal(values.length, calls, 'the function is called too often')
  assert.ok(written.next().done, 'the output has more records')
  assert.equal(error?.code, lacksField(entries, job) ? 'UNKNOWN_FIELD' : undefined, error?.reason)
}

export const map = { needs: 'createMapStream', generate, run, judge }

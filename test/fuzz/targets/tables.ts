// Finding a table's separator and header. A run converts the right column or stops before any output, and an
// ordinary table does not stop. The table is written from a model, so its right output is known without reading it.
import assert from 'node:assert/strict'
import { Random } from '../random.ts'
import { assertSameOutput } from '../records/judge.ts'
import { atOnce, inParts, jobOf, throughFilter } from '../records/run.ts'

const NAMES = ['id', 'Title', 'url', 'Page views', 'date']
const TEXTS = ['a b', 'x y z', '1 1', 'My report', '7', '2026-01-02', '/a b?c=d', '']
const WITH_SEPARATORS = ['1,5', 'a; b', 'x|y', 'Smith, Ann', 'say "hi"', 'two\nlines']
const TITLES = [['My report'], ['Exported 2026-01-02'], ['# Top pages'], []]
/** These look like rows of a table, or hold a column's name. */
const NOTES = [
  ['Title', 'My report'],
  ['Date', 'today'],
  ['URL', '/a b'],
  ['Title'],
  ['By Ann, Bob'],
  ['Range: Jan; Feb'],
]

function generate(random: Random) {
  const isOrdinary = random.chance(0.4)
  const oddly = (chance) => !isOrdinary && random.chance(chance)
  const format = random.pick(['csv', 'csv', 'csv', 'tsv'])
  const separator = format === 'tsv' ? '\t' : random.pick(',,;|\t')
  const width = random.between(2, 5)
  const first = random.between(0, NAMES.length - 1)
  const header = Array.from({ length: width }, (_, i) => NAMES[(first + i) % NAMES.length])
  const hasIndex = random.chance(0.2)
  if (hasIndex) header[0] = ''
  const columns = [...new Set(random.list(1, 2, () => random.between(Number(hasIndex), width - 1)))]
  const byName = random.chance(0.6)

  const texts = [...TEXTS]
  if (format === 'csv' && (byName ? random.chance(0.5) : oddly(0.5)))
    texts.push(...random.some(WITH_SEPARATORS, 2))
  if (oddly(0.2)) texts.push(random.pick(NAMES))
  const raggedness = oddly(0.4) ? 0.15 : 0
  function row(index: number) {
    if (index > 0 && random.chance(0.05)) return []
    const length = index > 0 && random.chance(raggedness) ? random.between(1, width + 1) : width
    return Array.from({ length }, (_, i) => (hasIndex && i === 0 ? `${index}` : random.pick(texts)))
  }
  const padded = (cells) => (oddly(0.3) ? Array.from({ length: width }, (_, i) => cells[i] ?? '') : cells)
  const title = () => padded(random.pick(oddly(0.5) ? NOTES : TITLES))
  return {
    isOrdinary,
    format,
    separator,
    ending: random.pick(['\n', '\r\n']),
    hasSepLine: format === 'csv' && random.chance(0.1),
    // A space after each separator is no data if the header has it too.
    gap: separator !== '\t' && byName && random.chance(0.1) ? ' ' : '',
    quotesAll: format === 'csv' && random.chance(0.15),
    titles: byName || oddly(0.5) ? random.list(0, 3, title) : [],
    header,
    columns,
    byName,
    body: random.list(3, random.pick([6, 6, 30, 130]), row),
    notes: oddly(0.3) ? [[], title()] : [],
    seed: random.between(0, 2 ** 30),
  }
}

/** With numbers alone there is no header, so every row is converted. */
function write(table, convert, headerAt = table.titles.length): string {
  const { format, separator, ending, quotesAll, titles, header, columns, byName, body, notes } = table
  const line = (cells, isConverted) =>
    cells.map((text, column) => {
      const isQuoted = format === 'csv' && (quotesAll || /["\n]/.test(text) || text.includes(separator))
      const result = isConverted && columns.includes(column) ? convert(text) : text
      return isQuoted ? `"${result.replaceAll('"', '""')}"` : result
    })
  const rows = [...titles, header, ...body, ...notes]
  const lines = rows.map((cells, i) => line(cells, !byName || i > headerAt).join(separator + table.gap))
  return [...(table.hasSepLine ? [`sep=${separator}`] : []), ...lines, ''].join(ending)
}

/** A note that has the names above the right columns will do for the header. */
function rightOutput(table, found: string): string {
  const { titles, header, columns } = table
  const hasNames = (cells) => columns.every((i) => cells[i]?.toLowerCase() === header[i].toLowerCase())
  const outputs = [...titles, header].flatMap((cells, at) =>
    hasNames(cells) ? write(table, encodeURIComponent, at) : [],
  )
  return outputs.includes(found) ? found : outputs.at(-1)
}

export const tables = {
  needs: 'command',
  generate,
  async run({ command }, table) {
    const { format, columns, header, byName, seed } = table
    const random = new Random(seed)
    const names = columns.map((i) => (byName ? random.pick([header[i], header[i].toLowerCase()]) : i + 1))
    const job = await jobOf(command, { command: 'encode', settings: { [format]: names } })
    const input = write(table, String)
    const outcome = await throughFilter(command, job, atOnce(input))
    assert.deepEqual(
      await throughFilter(command, job, inParts(random, input)),
      outcome,
      'the chunking matters',
    )
    return outcome
  },
  judge(table, { output, error }) {
    const input = JSON.stringify(write(table, String).slice(0, 300))
    if (!error) return assertSameOutput(output, rightOutput(table, output), `${input} is converted wrongly`)
    assert.equal(output, '', `${input} stops late: ${error.reason}`)
    assert.ok(!table.isOrdinary, `${input} is ordinary, but stops: ${error.reason}`)
  },
}

// percent-codec/qs beside qs itself.
import assert from 'node:assert/strict'
import ours from 'percent-codec/qs'
import qs from 'qs'
import { flatShapes, nestedBodies, type Pairs, tableQueries, withNewValues } from './form-bodies.ts'
import { ownCopy, type Sample, seeded } from './inputs.ts'
import { pass, race } from './measure.ts'
import { aimAt, detail, table } from './report.ts'

interface Row {
  name: string
  queries: string[]
  parse?: object
  stringify?: object
  /** The ratios aimed at, for `parse` and for `stringify`. */
  targets?: [number, number]
}

const asQuery = (pairs: Pairs) => new URLSearchParams(pairs).toString()

function rows(samples: Sample[]): Row[] {
  const bodies = nestedBodies(samples)
  const small = Array.from({ length: 8 }, () => bodies.map(withNewValues)).flat()
  const dataTable = tableQueries(60).map(asQuery)
  const flat = flatShapes(samples)
    .filter(({ name }) => name === '24 fields, 1 KB')
    .flatMap(({ forms }) => forms.map(asQuery))
  const asLists = { arrayFormat: 'comma', allowDots: true, addQueryPrefix: true } as const
  const lists = flat.map((query) => {
    const [id, name, ...tags] = Object.values(qs.parse(query))
    return qs.stringify({ filter: { id, name, any: tags.slice(0, 4), all: tags.slice(4, 8) } }, asLists)
  })
  const random = seeded(5)
  const someLeftOut = (query: string) =>
    query.replace(/&[^&]*(?:name|regex)%5D=[^&]*/g, (field) => (random(2) ? field : ''))
  const latin1 = { charset: 'iso-8859-1' } as const
  return [
    { name: 'Small nested bodies', queries: small, targets: [3, 2] },
    { name: "A data table's query, 4 KB", queries: dataTable, targets: [5, 2] },
    { name: '24 flat fields, 1 KB', queries: flat, targets: [5, 2] },
    {
      name: 'The data table, never with the same fields',
      queries: tableQueries(1000).map(asQuery).map(someLeftOut),
    },
    {
      name: 'Comma lists, dots and a leading `?`',
      queries: lists,
      parse: { comma: true, allowDots: true, ignoreQueryPrefix: true },
      stringify: asLists,
    },
    {
      name: '24 fields in ISO-8859-1',
      queries: flat.map((query) => qs.stringify(qs.parse(query), latin1)),
      parse: latin1,
      stringify: latin1,
    },
    {
      name: 'The data table, with a `decoder` or an `encoder`',
      queries: dataTable,
      parse: {
        decoder: (text, decode) => (text === 'true' || text === 'false' ? text === 'true' : decode(text)),
      },
      stringify: { encoder: (value) => encodeURIComponent(value) },
      targets: [1, 1],
    },
    {
      name: 'The small bodies, with `;` for a `delimiter`',
      queries: small.map((query) => query.replaceAll('&', ';')),
      parse: { delimiter: ';' },
      stringify: { delimiter: ';' },
      targets: [1, 1],
    },
  ]
}

async function compare(call: 'parse' | 'stringify', row: Row, inputs: unknown[], target?: number) {
  const options = row[call]
  for (const input of inputs) assert.deepEqual(ours[call](input, options), qs[call](input, options))
  const { before, after } = await race({
    before: pass(inputs, (input) => qs[call](input, options)),
    after: pass(inputs, (input) => ours[call](input, options)),
  })
  const each = (time: number) => (time / inputs.length / 1000).toPrecision(3)
  const name = `${call}, ${row.name}`
  detail(`${name}: ${each(after)} µs, against ${each(before)} µs`)
  return aimAt(name, before / after, target)
}

export async function qsTable(samples: Sample[], only = /./): Promise<string> {
  const lines: string[][] = []
  for (const row of rows(samples).filter(({ name }) => only.test(name))) {
    const queries = row.queries.map(ownCopy)
    const objects = queries.map((query) => JSON.parse(JSON.stringify(qs.parse(query, row.parse))))
    const parsing = await compare('parse', row, queries, row.targets?.[0])
    lines.push([row.name, parsing, await compare('stringify', row, objects, row.targets?.[1])])
  }
  return table(['Input', '`parse`', '`stringify`'], lines)
}

// The drop-ins that are plain functions, each beside the function that it replaces.
import assert from 'node:assert/strict'
import stock from 'node:querystring'
import fastQuerystring from 'fast-querystring'
import { queryParser } from 'percent-codec/express'
import { querystringParser } from 'percent-codec/fastify'
import querystring from 'percent-codec/querystring'
import qs from 'qs'
import { flatShapes, type Pairs } from '../form-bodies.ts'
import { ownCopy, pieces, type Sample } from '../inputs.ts'
import { pass, race, times } from '../measure.ts'
import { table } from '../report.ts'

const SHAPES = ['3 fields, 60 B', '24 fields, 1 KB', '10 KB of French']

const asQuery = (pairs: Pairs) => ownCopy(new URLSearchParams(pairs).toString())
const asObject = (pairs: Pairs) => JSON.parse(JSON.stringify(Object.fromEntries(pairs)))

function swap<Input>(prepare: (pairs: Pairs) => Input, ...functions: ((input: Input) => unknown)[]) {
  return async (forms: Pairs[]) => {
    const inputs = forms.map(prepare)
    for (const input of inputs)
      assert.equal(new Set(functions.map((run) => JSON.stringify(run(input)))).size, 1)
    const { before, after } = await race({
      before: pass(inputs, functions[0]),
      after: pass(inputs, functions[1]),
    })
    return times(before / after)
  }
}

const SWAPS = {
  '`querystring.parse`': swap(asQuery, stock.parse, querystring.parse),
  '`querystring.stringify`': swap(asObject, stock.stringify, querystring.stringify),
  "Fastify's `querystringParser`": swap(asQuery, fastQuerystring.parse, querystringParser),
  "Express's `queryParser`, extended": swap(
    asQuery,
    (query) => qs.parse(query, { allowPrototypes: true }),
    queryParser({ extended: true }),
  ),
}

export async function queryTable(samples: Sample[], match: RegExp): Promise<string> {
  const tiny = {
    name: '1 field, 8 B',
    forms: Array.from({ length: 500 }, (_, i): Pairs => [['page', `${i}`]]),
  }
  const words = pieces(samples[0].text.replace(/\W+/g, ' '), 8, 500)
  const search = {
    name: '2 fields, 20 B',
    forms: words.map(
      (word, i): Pairs => [
        ['q', word],
        ['page', `${i}`],
      ],
    ),
  }
  const shapes = [tiny, search, ...flatShapes(samples).filter(({ name }) => SHAPES.includes(name))]
  const rows: string[][] = []
  for (const [name, measure] of Object.entries(SWAPS).filter(([name]) => match.test(name))) {
    const row = [name]
    for (const { forms } of shapes) row.push(await measure(forms))
    rows.push(row)
  }
  return table(['Speed against the stock function', ...shapes.map(({ name }) => name)], rows)
}

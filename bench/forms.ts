// parseForm and stringifyForm beside the fastest of five peers, for each shape of body.
import assert from 'node:assert/strict'
import querystring from 'node:querystring'
import fastQuerystring from 'fast-querystring'
import * as wasm from 'percent-codec'
import * as pure from 'percent-codec/pure'
import * as picoquery from 'picoquery'
import qs from 'qs'
import { flatShapes, nestedBodies } from './form-bodies.ts'
import type { Sample } from './inputs.ts'
import { pass, race, times } from './measure.ts'
import { aimAt, detail, table } from './report.ts'

type Form = Record<string, string>
type Contenders<Input> = Record<string, (input: Input) => unknown>

const FLAT = { nesting: false }
const NESTED = { nested: true }

/** `list` makes no object, so it is reported apart from the peers. */
const parsers: Contenders<Buffer> = {
  wasm: (body) => wasm.parseForm(body),
  js: (body) => pure.parseForm(body),
  'fast-querystring': (body) => fastQuerystring.parse(body.toString()),
  'node:querystring': (body) => querystring.parse(body.toString()),
  URLSearchParams: (body) => Object.fromEntries(new URLSearchParams(body.toString())),
  list: (body) => new URLSearchParams(body.toString()),
  picoquery: (body) => picoquery.parse(body.toString(), FLAT),
  qs: (body) => qs.parse(body.toString()),
}

const nestedParsers: Contenders<Buffer> = {
  wasm: (body) => wasm.parseForm(body, NESTED),
  js: (body) => pure.parseForm(body, NESTED),
  qs: (body) => qs.parse(body.toString()),
}

const writers: Contenders<Form> = {
  wasm: (form) => wasm.stringifyForm(form),
  js: (form) => pure.stringifyForm(form),
  'fast-querystring': (form) => fastQuerystring.stringify(form),
  'node:querystring': (form) => querystring.stringify(form),
  URLSearchParams: (form) => new URLSearchParams(form).toString(),
  picoquery: (form) => picoquery.stringify(form, FLAT),
  qs: (form) => qs.stringify(form),
}

/** Any contender's result, in a form that compares equal to another's. */
function comparable(result: unknown): string {
  const isParams = typeof result === 'string' || result instanceof URLSearchParams
  return JSON.stringify(isParams ? Object.fromEntries(new URLSearchParams(result)) : result)
}

/** A long value may be a rope too, so it is handed on to be flattened. */
function longText(result: unknown): unknown {
  if (typeof result === 'string') return result
  return (result instanceof URLSearchParams ? result.get('text') : (result as Form).text) ?? result
}

async function row<Input>(name: string, inputs: Input[], contenders: Contenders<Input>, target: number) {
  for (const input of inputs.slice(0, 200)) {
    const answers = Object.values(contenders).map((run) => comparable(run(input)))
    assert.equal(new Set(answers).size, 1, `the contenders disagree on ${name}`)
  }
  const oneText = typeof longText(contenders.qs(inputs[0])) === 'string'
  const passes = Object.entries(contenders).map(([who, run]) => [
    who,
    pass(inputs, oneText ? (input) => longText(run(input)) : run),
  ])
  const { wasm: ours, js, list, ...peers } = await race<string>(Object.fromEntries(passes))
  const [peer, best] = Object.entries(peers).sort((a, b) => a[1] - b[1])[0]
  const each = (time: number) => (time / inputs.length / 1000).toPrecision(3)
  detail(`${name}: ${each(ours)} µs, against ${each(best)} µs for ${peer}`)
  return [name, `**${aimAt(name, best / ours, target)}**`, times(best / js), list ? times(list / ours) : '']
}

export async function formTable(samples: Sample[], only = /./): Promise<string> {
  const shapes = flatShapes(samples)
  const parsing: string[][] = []
  const writing: string[][] = []
  // First, because qs slows down by half once it has seen the other shapes.
  if (only.test('parse nested')) {
    const bodies = nestedBodies(samples).map((body) => Buffer.from(body))
    parsing.push(await row('nested, against qs', bodies, nestedParsers, 5))
  }
  for (const { name, target, forms } of shapes.filter(({ name }) => only.test(`parse ${name}`))) {
    const bodies = forms.map((pairs) => Buffer.from(new URLSearchParams(pairs).toString()))
    parsing.push(await row(name, bodies, parsers, target))
  }
  for (const { name, writingTarget = 1, forms } of shapes.filter(({ name }) =>
    only.test(`stringify ${name}`),
  )) {
    const objects = forms.map((pairs) => JSON.parse(JSON.stringify(Object.fromEntries(pairs))))
    writing.push(await row(name, objects, writers, writingTarget))
  }
  const names = new Set([...parsing, ...writing].map(([name]) => name))
  const figures = (rows: string[][], name: string) =>
    rows.find((row) => row[0] === name)?.slice(1) ?? ['', '', '']
  return table(
    ['Form', '`parseForm`', 'Without Wasm', 'Against a bare list', '`stringifyForm`', 'Without Wasm'],
    [...names].map((name) => [name, ...figures(parsing, name), ...figures(writing, name)]),
  )
}

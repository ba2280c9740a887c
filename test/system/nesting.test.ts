// Nested forms against the parsers that they are written for: Rack for Rails' rows, PHP for jQuery's lists.
import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import * as wasm from 'percent-codec'
import * as pure from 'percent-codec/pure'
import { describe, expect, test } from 'vitest'

const RACK = ['ruby', '-rrack', '-rjson', '-ne', 'puts Rack::Utils.parse_nested_query($_.chomp).to_json']
const PHP = [
  'php',
  '-r',
  'while ($line = fgets(STDIN)) { parse_str(trim($line), $form); echo json_encode($form), "\\n"; }',
]

function parsedBy([program, ...args], bodies) {
  const output = execFileSync(program, args, { input: `${bodies.join('\n')}\n`, encoding: 'utf8' })
  return output
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
}

/** A list's items get `[]` from Rails. jQuery gives an index to those that are lists or objects. */
function written(name, value, indexed) {
  if (typeof value === 'string') return [`${name}=${value}`]
  const bare = (item) => Array.isArray(value) && !(indexed && typeof item !== 'string')
  return Object.entries(value).flatMap(([key, item]) =>
    written(`${name}[${bare(item) ? '' : key}]`, item, indexed),
  )
}

const word = fc.stringMatching(/^[a-z]{1,3}$/)
const listOf = (item) => fc.array(item, { minLength: 1, maxLength: 4 })
const objectOf = (item) => fc.dictionary(fc.constantFrom('id', 'name', 'qty'), item, { minKeys: 1 })
const sample = (values) => fc.sample(values, { seed: 7, numRuns: 500 })

const row = fc.record(
  { id: word, qty: word, tags: listOf(word), to: objectOf(word), parts: listOf(objectOf(word)) },
  { requiredKeys: [] },
)
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof({ maxDepth: 3 }, word, listOf(tie('tree')), objectOf(tie('tree'))),
}))

describe.each([
  ['wasm', wasm],
  ['js', pure],
])('on the %s engine', (name, { engine, parseForm }) => {
  const parsed = (bodies) => bodies.map((body) => parseForm(body, { nested: true }))

  test("Rails' rows come out as in Rack", () => {
    expect(engine().name).toBe(name)
    const bodies = sample(listOf(row)).map((rows) => written('order[items]', rows, false).join('&'))
    expect(parsed(bodies)).toEqual(parsedBy(RACK, bodies))
  })

  test("jQuery's lists come out as in PHP, and as they were", () => {
    const values = sample(listOf(tree))
    const bodies = values.map((value) => written('r', value, true).join('&'))
    expect(parsed(bodies)).toEqual(values.map((r) => ({ r })))
    bodies.push('a[5]=x&a[]=y', 'a[b]=x&a[]=y&a[]=z', 'a[3]=x&a[1]=y&a[]=z', 'a[][]=x&a[][]=y')
    expect(parsed(bodies)).toEqual(parsedBy(PHP, bodies))
  })
})

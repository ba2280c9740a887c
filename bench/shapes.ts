// What the options `lists`, `duplicates` and `dots` cost, against the same call without them.
import assert from 'node:assert/strict'
import { type FormOptions, parseForm } from 'percent-codec'
import { flatShapes, nestedBodies, tableQueries } from './form-bodies.ts'
import type { Sample } from './inputs.ts'
import { pass, race } from './measure.ts'
import { aimAt, table } from './report.ts'

/** The options may take a fifth longer. */
const FLOOR = 0.83

const written = (pairs: [string, string][]) => `${new URLSearchParams(pairs)}`
const withDots = (body: string) => body.replace(/(?:\[|%5B)([a-z_]+)(?:\]|%5D)/g, '.$1')

async function row(name: string, bodies: string[], plain: FormOptions | undefined, lists: string[]) {
  const timed = (texts: string[], options?: FormOptions) =>
    pass(
      texts.map((text) => Buffer.from(text)),
      (body) => parseForm(body, options),
    )
  const shaped = { ...plain, lists, duplicates: 'last' } as const
  const dotted = { ...shaped, dots: true }
  const contenders = { without: timed(bodies, plain), shaped: timed(bodies, shaped) }
  if (plain?.nested) {
    for (const body of bodies) assert.deepEqual(parseForm(withDots(body), dotted), parseForm(body, dotted))
    Object.assign(contenders, { dotted: timed(bodies.map(withDots), dotted) })
  }
  const { without, ...others } = await race(contenders)
  const [listsCell, dotsCell = ''] = Object.values(others).map((time) => aimAt(name, without / time, FLOOR))
  return [name, listsCell, dotsCell]
}

export async function shapeTable(samples: Sample[]): Promise<string> {
  const rows: string[][] = []
  for (const { name, forms } of flatShapes(samples).slice(0, 4)) {
    const [[first], [second]] = forms[0]
    rows.push(await row(name, forms.map(written), undefined, [first, second]))
  }
  const nested = { nested: true }
  rows.push(await row('Nested API calls', nestedBodies(samples), nested, ['items', 'expand']))
  rows.push(await row('A data table, 4 KB', tableQueries(100).map(written), nested, ['columns', 'order']))
  return table(['Speed against no options', 'Two `lists`, and `duplicates`', 'With `dots` too'], rows)
}

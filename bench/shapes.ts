// What the options `lists`, `duplicates` and `dots` cost, against the same call without them.
import assert from 'node:assert/strict'
import { type FormOptions, parseForm } from 'percent-codec'
import { flatShapes, nestedBodies, tableQueries } from './form-bodies.ts'
import type { Sample } from './inputs.ts'
import { pass, race } from './measure.ts'
import { aimAt, range } from './report.ts'

/** The options may take a fifth longer. */
const FLOOR = 0.83

const written = (pairs: [string, string][]) => `${new URLSearchParams(pairs)}`
const withDots = (body: string) => body.replace(/(?:\[|%5B)([a-z_]+)(?:\]|%5D)/g, '.$1')

async function ratiosFor(name: string, bodies: string[], plain: FormOptions | undefined, lists: string[]) {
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
  for (const [options, time] of Object.entries(others)) aimAt(`${name}, ${options}`, without / time, FLOOR)
  return Object.values(others).map((time) => without / time)
}

export async function shapeCost(samples: Sample[]): Promise<string> {
  const ratios: number[] = []
  for (const { name, forms } of flatShapes(samples).slice(0, 4)) {
    const [[first], [second]] = forms[0]
    ratios.push(...(await ratiosFor(name, forms.map(written), undefined, [first, second])))
  }
  const nested = { nested: true }
  ratios.push(...(await ratiosFor('Nested API calls', nestedBodies(samples), nested, ['items', 'expand'])))
  ratios.push(
    ...(await ratiosFor('A data table, 4 KB', tableQueries(100).map(written), nested, ['columns', 'order'])),
  )
  return `With \`lists\`, \`duplicates\` and \`dots\`, \`parseForm\` runs at ${range(ratios)} of its usual speed. The smallest forms lose most.`
}

// A call beside what a user would write in its place, on every size and sample.
import assert from 'node:assert/strict'
import type { Sample } from '../inputs.ts'
import { geometricMean, median, pass, race, times, timing } from '../measure.ts'
import { aimAt, detail } from '../report.ts'

export interface Contest<Input = unknown> {
  call: string
  peer: string
  /** What the sizes count. */
  unit: string
  sizes: number[]
  /** The ratio that the worst size and sample should reach. */
  floor?: number
  /** Matches the names of the samples that suit the call. */
  samples?: RegExp
  inputs(text: string, size: number): Input[]
  ours(input: Input): unknown
  theirs(input: Input): unknown
  /** More peers. At each size and sample, the fastest counts. */
  others?: ((input: Input) => unknown)[]
  /** Brings both answers to one spelling, where the two may differ in it. */
  canonical?(result: unknown): unknown
}

interface Cell {
  size: number
  sample: Sample
  ratio: number
  isConfirmed: boolean
}

/** There are many cells, so each gets this part of the usual time. The worst then gets all of it. */
const QUICK = 0.1

async function ratioOf(contest: Contest, { text }: Sample, size: number, milliseconds: number) {
  const { ours, theirs, others = [], canonical = (result) => result } = contest
  const peers = [theirs, ...others]
  const inputs = contest.inputs(text, size)
  let isAsync = false
  for (const input of inputs) {
    const answer = ours(input)
    isAsync = answer instanceof Promise
    const expected = canonical(await answer)
    for (const peer of peers) assert.deepEqual(expected, canonical(await peer(input)), contest.call)
  }
  const onAll = (run: Contest['ours']) =>
    isAsync
      ? async () => {
          for (const input of inputs) await run(input)
        }
      : pass(inputs, run)
  const contenders = Object.fromEntries([ours, ...peers].map((run, i) => [i, onAll(run)]))
  const [time, ...peerTimes] = Object.values(await race(contenders, milliseconds))
  return Math.min(...peerTimes) / time
}

/** The lowest of many quick timings is mostly noise, so it is timed again. */
async function worstOf(contest: Contest, cells: Cell[]): Promise<Cell> {
  while (true) {
    const [cell] = cells.toSorted((a, b) => a.ratio - b.ratio)
    if (cell.isConfirmed) return cell
    const ratios: number[] = []
    while (ratios.length < 3) ratios.push(await ratioOf(contest, cell.sample, cell.size, timing.milliseconds))
    cell.ratio = median(ratios)
    cell.isConfirmed = true
  }
}

export interface Outcome {
  /** The call's name in backticks, and perhaps its variant after a comma. */
  call: string
  peer: string
  typical: number
  worst: number
  /** The input on which it is worst. */
  at: string
}

/** Each size's mean and worst sample go to the console. */
export async function sweep(contest: Contest, samples: Sample[]): Promise<Outcome> {
  const { call, peer, unit, sizes, floor = 0.95, samples: suits = /./ } = contest
  const cells: Cell[] = []
  // The first round only warms up: a call is slower once it has been compiled for every kind of input.
  for (const milliseconds of [0, timing.milliseconds * QUICK]) {
    cells.length = 0
    for (const sample of samples.filter(({ name }) => suits.test(name))) {
      for (const size of sizes)
        cells.push({
          size,
          sample,
          ratio: await ratioOf(contest, sample, size, milliseconds),
          isConfirmed: false,
        })
    }
  }
  const worst = await worstOf(contest, cells)
  const bySize = sizes.map((size) => {
    const ratios = cells.filter((cell) => cell.size === size).map(({ ratio }) => ratio)
    return `${size}: ${times(geometricMean(ratios))} (${times(Math.min(...ratios))})`
  })
  aimAt(`${call}, at worst (${worst.sample.name})`, worst.ratio, floor)
  detail(`  ${bySize.join('  ')}`)
  const at = `${worst.size.toLocaleString('en')} ${worst.size === 1 ? unit.replace(/s$/, '') : unit}`
  return { call, peer, typical: geometricMean(cells.map(({ ratio }) => ratio)), worst: worst.ratio, at }
}

// The codec beside encodeURIComponent and decodeURIComponent, by size and by kind of text.
import assert from 'node:assert/strict'
import * as wasm from 'percent-codec'
import * as pure from 'percent-codec/pure'
import { ownCopy, pieces, type Sample } from './inputs.ts'
import { geometricMean, megabytesPerSecond, pass, race, times } from './measure.ts'
import { aimAt, detail, table } from './report.ts'

export const DIRECTIONS = ['encode', 'decode'] as const
type Direction = (typeof DIRECTIONS)[number]

/** Nanoseconds for one pass over `bytes` of input. */
type Timing = Record<'builtIn' | 'js' | 'wasm', number> & { bytes: number }

const CALLS = [
  { name: '`Into`, whole file', size: 0, encode: 15, decode: 10 },
  { name: 'strings of 16', size: 16, encode: 1.25, decode: 1.25 },
  { name: 'strings of 256', size: 256, encode: 2.9, decode: 2.6 },
  { name: 'strings of 4,096', size: 4096, encode: 4.6, decode: 3.2 },
  { name: 'whole file as a string', size: Number.POSITIVE_INFINITY, encode: 4.5, decode: 3 },
]

export interface CodecResult {
  call: (typeof CALLS)[number]
  direction: Direction
  timings: Timing[]
}

export const inputFor = (direction: Direction, text: string) =>
  direction === 'encode' ? text : ownCopy(encodeURIComponent(text))

async function timeStrings(direction: Direction, text: string, size: number): Promise<Timing> {
  const inputs = (size < text.length ? pieces(text, size, Math.min(4000, 400_000 / size)) : [text]).map(
    (piece) => inputFor(direction, piece),
  )
  const call = `${direction}URIComponent` as const
  for (const input of inputs) {
    assert.ok(wasm[call](input) === globalThis[call](input) && pure[call](input) === globalThis[call](input))
  }
  const timing = await race({
    builtIn: pass(inputs, globalThis[call]),
    js: pass(inputs, pure[call]),
    wasm: pass(inputs, wasm[call]),
  })
  return { ...timing, bytes: Buffer.byteLength(inputs.join('')) }
}

async function timeInto(direction: Direction, text: string): Promise<Timing> {
  const input = inputFor(direction, text)
  const builtIn = globalThis[`${direction}URIComponent`]
  const source = Buffer.from(input)
  const target = Buffer.alloc(source.length * 3)
  const into = (codec: typeof wasm) => () => codec[`${direction}Into`](source, target, { set: 'component' })
  for (const codec of [wasm, pure])
    assert.ok(target.fill(0).toString('utf8', 0, into(codec)().written) === builtIn(input))
  const timing = await race({
    builtIn: pass([input], builtIn),
    js: into(pure),
    wasm: into(wasm),
  })
  return { ...timing, bytes: source.length }
}

export async function timeCodec(samples: Sample[], only?: RegExp): Promise<CodecResult[]> {
  const results: CodecResult[] = []
  for (const call of CALLS) {
    for (const direction of DIRECTIONS) {
      if (only && !only.test(`${direction} ${call.name}`)) continue
      const timings: Timing[] = []
      for (const { text } of samples) {
        timings.push(await (call.size ? timeStrings(direction, text, call.size) : timeInto(direction, text)))
      }
      results.push({ call, direction, timings })
    }
  }
  return results
}

export const speedUp = (timings: Timing[], engine: 'js' | 'wasm') =>
  geometricMean(timings.map((timing) => timing.builtIn / timing[engine]))

export const worstFile = (timings: Timing[]) =>
  Math.min(...timings.map((timing) => timing.builtIn / timing.wasm))

export function codecTable(samples: Sample[], results: CodecResult[]): string {
  const rate = (timings: Timing[]) =>
    megabytesPerSecond(1, geometricMean(timings.map(({ wasm, bytes }) => wasm / bytes)))
  const calls = [...new Set(results.map(({ call }) => call))]
  const summary = table(
    ['Encode / decode', 'Wasm', 'Worst file', 'Without Wasm', 'Wasm MB/s'],
    calls.map((call) => {
      const both = (figure: (result: CodecResult) => string) =>
        results
          .filter((result) => result.call === call)
          .map(figure)
          .join(' / ')
      const aimed = ({ direction, timings }: CodecResult) =>
        aimAt(`${direction}: ${call.name}`, speedUp(timings, 'wasm'), call[direction])
      return [
        call.name,
        `**${both(aimed)}**`,
        both(({ timings }) => times(worstFile(timings))),
        both(({ timings }) => times(speedUp(timings, 'js'))),
        both(({ timings }) => rate(timings)),
      ]
    }),
  )
  const byFile = table(
    ['Wasm, encode / decode', ...calls.map(({ name }) => name)],
    samples.map(({ name }, i) => [
      name,
      ...calls.map((call) =>
        results
          .filter((result) => result.call === call)
          .map(({ timings }) => times(timings[i].builtIn / timings[i].wasm))
          .join(' / '),
      ),
    ]),
  )
  detail(byFile)
  return summary
}

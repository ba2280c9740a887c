// Arrays beside a map, streams beside the Into calls, columns beside a string for each row, and bytes without Wasm.
import assert from 'node:assert/strict'
import { Readable, Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import * as wasm from 'percent-codec'
import { createDecodeStream, createEncodeStream } from 'percent-codec/node'
import * as pure from 'percent-codec/pure'
import { DIRECTIONS, inputFor } from './codec.ts'
import { pieces, type Sample } from './inputs.ts'
import { geometricMean, pass, race, sink, times } from './measure.ts'
import { aimAt, table } from './report.ts'

const CHUNK = 64 * 1024
const STREAM_LENGTH = 8e6
const OPTIONS = { set: 'component' } as const

type Direction = (typeof DIRECTIONS)[number]
type Consume = (chunk: Uint8Array) => void

const timeArray = (size: number) => async (direction: Direction, text: string) => {
  const inputs = pieces(text, size, 10_000).map((piece) => inputFor(direction, piece))
  const builtIn = globalThis[`${direction}URIComponent`]
  const mapped = () => inputs.map((input) => builtIn(input))
  const all = () => wasm[`${direction}All`](inputs, OPTIONS)
  assert.deepEqual(all(), mapped())
  const flattening = (convert: () => string[]) => () => {
    for (const result of convert()) sink.last = result.charCodeAt(0)
  }
  const time = await race({ mapped: flattening(mapped), all: flattening(all) })
  return [time.mapped / time.all]
}

async function throughWeb(direction: Direction, chunks: Uint8Array[], consume: Consume) {
  const stream = direction === 'encode' ? new wasm.EncodeStream(OPTIONS) : new wasm.DecodeStream(OPTIONS)
  const source = new ReadableStream({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk)
      controller.close()
    },
  })
  for await (const chunk of source.pipeThrough(stream)) consume(chunk)
}

async function throughNode(direction: Direction, chunks: Uint8Array[], consume: Consume) {
  const stream = direction === 'encode' ? createEncodeStream(OPTIONS) : createDecodeStream(OPTIONS)
  await pipeline(
    Readable.from(chunks),
    stream,
    new Writable({ write: (chunk, _, done) => done(void consume(chunk)) }),
  )
}

async function timeStreams(direction: Direction, text: string) {
  const once = inputFor(direction, text)
  const source = Buffer.from(once.repeat(Math.ceil(STREAM_LENGTH / Buffer.byteLength(once))))
  const target = Buffer.alloc(source.length * 3)
  const chunks = Array.from({ length: Math.ceil(source.length / CHUNK) }, (_, i) =>
    source.subarray(i * CHUNK, (i + 1) * CHUNK),
  )
  const into = () => wasm[`${direction}Into`](source, target, OPTIONS)
  for (const through of [throughWeb, throughNode]) {
    const output: Uint8Array[] = []
    await through(direction, chunks, (chunk) => output.push(chunk))
    assert.ok(Buffer.concat(output).equals(target.subarray(0, into().written)))
  }
  const drop: Consume = (chunk) => {
    sink.last = chunk
  }
  const time = await race({
    into,
    web: async () => throughWeb(direction, chunks, drop),
    node: async () => throughNode(direction, chunks, drop),
  })
  return [time.into / time.web, time.into / time.node]
}

async function timeColumn(direction: Direction, text: string) {
  const rows = pieces(text, 24, 20_000).map((row) => inputFor(direction, row))
  const values = Buffer.from(rows.join(''))
  const offsets = new Int32Array(rows.length + 1)
  for (const [i, row] of rows.entries()) offsets[i + 1] = offsets[i] + Buffer.byteLength(row)
  const builtIn = globalThis[`${direction}URIComponent`]
  const column = () => wasm[`${direction}Column`]({ values, offsets, length: rows.length }, OPTIONS)
  assert.ok(Buffer.from(column().values).toString() === rows.map((row) => builtIn(row)).join(''))
  const time = await race({
    column,
    strings: pass([...rows.keys()], (i) => builtIn(values.toString('utf8', offsets[i], offsets[i + 1]))),
  })
  return [time.strings / time.column]
}

async function timePureBytes(direction: Direction, text: string) {
  const source = Buffer.from(inputFor(direction, text))
  const viaString = () => Buffer.from(globalThis[`${direction}URIComponent`](source.toString()))
  const direct = () => pure[`${direction}Bytes`](source, OPTIONS)
  assert.ok(viaString().equals(direct()))
  const time = await race({ viaString, direct })
  return [time.viaString / time.direct]
}

const COMPARISONS = [
  ...[16, 64].map((size) => ({
    time: timeArray(size),
    names: [`Arrays, rows of ${size}`],
    peer: 'A map over the built-in',
    target: 3,
  })),
  { time: timeStreams, names: ['Web streams', 'Node streams'], peer: 'Our `Into` calls', target: 0.5 },
  { time: timeColumn, names: ['Columns, rows of 24'], peer: 'A string and the built-in', target: 5 },
  { time: timePureBytes, names: ['Bytes, without Wasm'], peer: 'A string and the built-in', target: 1 },
]

export async function bulkTable(samples: Sample[], only = /./): Promise<string> {
  const rows: string[][] = []
  for (const { time, names, peer, target } of COMPARISONS.filter(({ names }) => only.test(names[0]))) {
    const group = names.map((name) => [name, peer])
    for (const direction of DIRECTIONS) {
      const byFile: number[][] = []
      for (const { text } of samples) byFile.push(await time(direction, text))
      for (const [i, row] of group.entries()) {
        const ratios = byFile.map((file) => file[i])
        row.push(
          `**${aimAt(`${direction}: ${row[0]}`, geometricMean(ratios), target)}**`,
          times(Math.min(...ratios)),
        )
      }
    }
    rows.push(...group)
  }
  return table(['Call', 'Against', 'Encode', 'Worst file', 'Decode', 'Worst file'], rows)
}

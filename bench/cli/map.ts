// Record streams beside what their users would write without them.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { parse } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { createExtractStream, createMapStream } from 'percent-codec/node'
import { race } from '../measure.ts'
import { aimAt, table } from '../report.ts'
import type { Samples } from './inputs.ts'
import { CLICKS_HEADER, Traffic } from './traffic.ts'

type Row = Record<'id' | 'q', unknown>

const CHUNK = 64 * 1024
const change = (url: string) => url.replace('//shop.', '//www.')

function inChunks(input: Buffer): Readable {
  const chunks = Array.from({ length: Math.ceil(input.length / CHUNK) }, (_, i) =>
    input.subarray(i * CHUNK, (i + 1) * CHUNK),
  )
  return Readable.from(chunks)
}

const mapped = (input: Buffer, options: object) =>
  buffer(inChunks(input).pipe(createMapStream(change, options)))

function withCsvParse(input: Buffer): Buffer {
  const rows = parse(input)
  for (const row of rows.slice(1)) row[2] = change(row[2])
  return Buffer.from(stringify(rows))
}

function withJsonParse(input: Buffer): Buffer {
  let output = ''
  for (const line of input.toString().trimEnd().split('\n')) {
    const event = JSON.parse(line)
    event.request.uri = change(event.request.uri)
    output += `${JSON.stringify(event)}\n`
  }
  return Buffer.from(output)
}

async function extracted(input: Buffer): Promise<Row[]> {
  const rows: Row[] = []
  const stream = createExtractStream({ json: 'uri', field: 'id', param: 'q', to: 'objects' })
  await once(
    inChunks(input)
      .pipe(stream)
      .on('data', (row) => rows.push(row)),
    'end',
  )
  return rows
}

function withSearchParams(input: Buffer): Row[] {
  return input
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => {
      const { id, uri } = JSON.parse(line)
      return { id, q: new URLSearchParams(uri.slice(uri.indexOf('?'))).get('q') }
    })
}

/** Each id has 19 digits, which the peer rounds and the stream gives as a string. */
async function objectsRow(traffic: Traffic): Promise<string[]> {
  const input = Buffer.from(
    traffic.rows((i) => `{"id":${179n * 10n ** 16n + BigInt(i * 7919)},"uri":"${traffic.url()}"}`),
  )
  const rounded = (await extracted(input)).map((row) => ({ ...row, id: Number(row.id) }))
  assert.deepEqual(rounded, withSearchParams(input))
  const time = await race({ ours: async () => extracted(input), peer: () => withSearchParams(input) }, 1500)
  const name = "`createExtractStream`, `to: 'objects'`, long numbers"
  return [name, '`JSON.parse` and `URLSearchParams`', aimAt(name, time.peer / time.ours, 1)]
}

export async function measureMap(samples: Samples): Promise<string> {
  const traffic = new Traffic(samples)
  const event = (i: number) => ({
    ts: 1767261600.25 + i,
    request: { method: 'GET', uri: traffic.url() },
    status: 200,
  })
  const jobs = [
    ['csv-parse and csv-stringify', CLICKS_HEADER + traffic.clicks(), { csv: 'url' }, withCsvParse, 3],
    [
      '`JSON.parse` and `JSON.stringify`',
      traffic.rows((i) => JSON.stringify(event(i))),
      { json: 'request.uri' },
      withJsonParse,
      1.5,
    ],
  ] as const
  const rows: string[][] = []
  for (const [name, text, options, peer, target] of jobs) {
    const input = Buffer.from(text)
    assert.ok((await mapped(input, options)).equals(peer(input)), `${name} gives another result`)
    const time = await race({ ours: async () => mapped(input, options), peer: () => peer(input) }, 1500)
    rows.push([
      '`createMapStream`',
      name,
      aimAt(`createMapStream against ${name}`, time.peer / time.ours, target),
    ])
  }
  return table(['On a field of URLs', 'Against', 'Speed'], [...rows, await objectsRow(traffic)])
}

// `createMapStream` beside what its users would write without it, with the same function.
import assert from 'node:assert/strict'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { parse } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { createMapStream } from 'percent-codec/node'
import { race } from '../measure.ts'
import { aimAt, table } from '../report.ts'
import type { Samples } from './inputs.ts'
import { CLICKS_HEADER, Traffic } from './traffic.ts'

const CHUNK = 64 * 1024
const change = (url: string) => url.replace('//shop.', '//www.')

function mapped(input: Buffer, options: object): Promise<Buffer> {
  const chunks = Array.from({ length: Math.ceil(input.length / CHUNK) }, (_, i) =>
    input.subarray(i * CHUNK, (i + 1) * CHUNK),
  )
  return buffer(Readable.from(chunks).pipe(createMapStream(change, options)))
}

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
    rows.push([name, aimAt(`createMapStream against ${name}`, time.peer / time.ours, target)])
  }
  return table(['`createMapStream` on a field of URLs, against', 'Speed'], rows)
}

// A strict TypeScript program that reads a log as rows. It throws if anything is amiss.
import assert from 'node:assert/strict'
import { Readable, Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { engine, PercentError } from 'percent-codec'
import { createExtractStream, createParseStream } from 'percent-codec/node'

type Same<A, B> = [A, B] extends [B, A] ? (0 extends 1 & A ? false : true) : false
type Param = string | string[] | null

const line = (target: string) => `::1 - - [01/Jan/2026:09:00:00 +0000] "GET ${target} HTTP/1.1" 200 5\n`
const log = () => Readable.from([line('/caf%C3%A9?q=a+b&path=1&path=2'), line('/?u[n]=1')])

async function collect<Row>(stream: AsyncIterable<Row>): Promise<Row[]> {
  const rows: Row[] = []
  for await (const row of stream) rows.push(row)
  return rows
}

const rows = await collect(
  log().pipe(
    createExtractStream({
      log: 'request',
      field: ['status', 1],
      part: 'path',
      param: ['q', 'path'],
      to: 'objects',
    }),
  ),
)
true satisfies Same<
  (typeof rows)[number],
  { status: string | null; 1: string | null; path: string | null; q: Param; '?path': Param }
>
// @ts-expect-error
rows[0]?.utm_source
assert.deepEqual(rows, [
  { status: '200', 1: '::1', path: '/café', q: 'a b', '?path': ['1', '2'] },
  { status: '200', 1: '::1', path: '/', q: null, '?path': null },
])

const events = await collect(
  Readable.from(['{"id":12345678901234567890,"n":1.5,"url":"/?q=1"}']).pipe(
    createExtractStream({ json: 'url', field: ['id', 'n'], param: 'q', to: 'objects' }),
  ),
)
assert.deepEqual(events, [{ id: '12345678901234567890', n: 1.5, q: '1' }] satisfies typeof events)

const forms = await collect(log().pipe(createParseStream({ log: 'request', to: 'objects' })))
true satisfies Same<typeof forms, Record<string, string | string[]>[]>
assert.deepEqual(forms, [{ q: 'a b', path: ['1', '2'] }, { 'u[n]': '1' }])

const nested = await collect(log().pipe(createParseStream({ log: 'request', nested: true, to: 'objects' })))
assert.deepEqual(nested.slice(1), [{ u: { n: '1' } }] satisfies typeof nested)

const values = await collect(log().pipe(createParseStream({ log: 'request', param: 'path', to: 'objects' })))
true satisfies Same<typeof values, string[]>
assert.deepEqual(values, ['1', '2'])

const csv = await log()
  .pipe(createExtractStream({ log: 'request', part: 'path', param: 'q', to: 'csv' }))
  .toArray()
assert.equal(Buffer.concat(csv).toString(), 'path,q\n/café,a b\n/,\n')

// @ts-expect-error
assert.throws(() => createExtractStream({ part: 'pathname' }), TypeError)
// @ts-expect-error
assert.throws(() => createParseStream({ to: 'csv' }), TypeError)
await assert.rejects(collect(log().pipe(createParseStream({ log: 'reqest', to: 'objects' }))), PercentError)

// The source stays just ahead of a slow reader, however long the log is.
const CHUNKS = 100
const LINES_IN_CHUNK = 1000
const chunk = Buffer.from(line('/?q=abcdefghijklmnopqrstuvwxyz').repeat(LINES_IN_CHUNK))

for (const stream of [
  createExtractStream({ log: 'request', param: 'q', to: 'objects' }),
  createExtractStream({ log: 'request', param: 'q' }),
  createParseStream({ log: 'request', to: 'objects' }),
  createParseStream({ log: 'request' }),
]) {
  let chunksSent = 0
  let rowsRead = 0
  let mostChunksAhead = 0
  const source: Readable = new Readable({ read: () => source.push(chunksSent++ < CHUNKS ? chunk : null) })
  const slowReader = new Writable({
    objectMode: true,
    highWaterMark: 1,
    write(output, _, done) {
      rowsRead += Buffer.isBuffer(output) ? output.toString().split('\n').length - 1 : 1
      mostChunksAhead = Math.max(mostChunksAhead, chunksSent - rowsRead / LINES_IN_CHUNK)
      if (rowsRead % LINES_IN_CHUNK === 0) setImmediate(done)
      else done()
    },
  })
  await pipeline(source, stream, slowReader)
  assert.equal(rowsRead, CHUNKS * LINES_IN_CHUNK)
  assert.ok(mostChunksAhead < 10, `The source ran ${mostChunksAhead} chunks ahead`)
}

console.log(engine().name)

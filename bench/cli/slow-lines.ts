// Lines made to be slow, at two sizes. If the time is linear, a byte of the longer line costs no more than one of the other.
import type { Transform } from 'node:stream'
import { finished } from 'node:stream/promises'
import * as node from 'percent-codec/node'
import { detail, table } from '../report.ts'

const [SHORT, LONG] = [16 * 1024, 128 * 1024]
/** Quadratic time gives 8. */
const MOST_GROWTH = 3

// biome-ignore format: several to a row
const PIECES = [
  ...`()[]'"\\@=?&;,/ `, '://', 'a://', 'a://:@', '%25', '25', '%3D', '%40', '3d', '\\u003d', '\\"', '" "', '&#', '\x1b[', ' [',
  'GET ', 'GET /', '"GET /" ', ' HTTP/1.1', '?a', '?a=', '(?a=', ',?a=1', '/,?&', '?a=1)', '?=', 'a=(', 'a,', 'u="',
  'sig=1&', 'sig=1 ', ',sig=1', '(sig=1)', 'sig="', 'sig=&', ';sig=;', 'sig%3D1%26', '\\sig=', '://token:=', 'b&a&', '\\tsig=1',
  '?a=1\\n',
]
/** What stands before and after the pieces. */
const FRAMES = [
  ['', ''],
  ['', '?sig=1@'],
  ['u=" a://h/?sig=', '"'],
  ['[t] "GET /?', ' HTTP/1.1" 200'],
]

const JOBS: Record<string, () => Transform> = {
  redact: () => node.createRedactStream(),
  'redact --log request': () => node.createRedactStream({ log: 'request' }),
  'edit --urls': () => node.createEditStream({ urls: true, drop: 'sig', set: { a: 1 }, sort: true }),
  'redact --logfmt u': () => node.createRedactStream({ logfmt: 'u' }),
  'edit --urls --logfmt u': () => node.createEditStream({ logfmt: 'u', urls: true, set: { a: 2 } }),
  'extract --urls': () => node.createExtractStream({ urls: true, param: 'sig' }),
  'show --urls': () => node.createDecodeStream({ urls: true, display: true }),
  parse: () => node.createParseStream(),
  'extract --logfmt u': () => node.createExtractStream({ logfmt: 'u', param: 'sig' }),
  'extract --log request': () => node.createExtractStream({ log: 'request', param: 'sig' }),
}

/** Nanoseconds for a byte. Many of these lines are refused, which must be as quick. */
async function cost(start: () => Transform, line: Buffer, tries: number): Promise<number> {
  let least = Number.POSITIVE_INFINITY
  for (let i = 0; i < tries; i++) {
    const stream = start().resume()
    const started = performance.now()
    await finished(stream.end(line)).catch((error) => {
      if (error.name !== 'PercentError') throw error
    })
    least = Math.min(least, performance.now() - started)
  }
  return (least * 1e6) / line.length
}

export async function measureSlowLines(): Promise<string> {
  const rows: string[][] = []
  for (const [job, start] of Object.entries(JOBS)) {
    let [slowest, faults] = [0, 0]
    for (const [piece, [before, after]] of PIECES.flatMap((one) =>
      FRAMES.map((frame) => [one, frame] as const),
    )) {
      const [short, long] = [SHORT, LONG].map((size) =>
        Buffer.from(`${before}${piece.repeat(size / piece.length)}${after}\n`),
      )
      const shortCost = await cost(start, short, 2)
      let longCost = await cost(start, long, 1)
      if (longCost > Math.min(slowest, shortCost * MOST_GROWTH))
        longCost = Math.min(longCost, await cost(start, long, 3))
      slowest = Math.max(slowest, longCost)
      if (longCost <= shortCost * MOST_GROWTH) continue
      faults++
      detail(
        `${job} on ${JSON.stringify([before, piece, after])}: ${shortCost.toFixed(0)} ns a byte, then ${longCost.toFixed(0)}: MISSED`,
      )
    }
    rows.push([`\`${job}\``, `${slowest.toFixed(0)} ns`, `${faults}`])
  }
  return table(
    [`On ${PIECES.length * FRAMES.length} lines made to be slow`, 'A byte, at worst', 'Not linear'],
    rows,
  )
}

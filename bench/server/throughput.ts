// Requests a second before and after the swap, under autocannon.
import assert from 'node:assert/strict'
import { fork } from 'node:child_process'
import { once } from 'node:events'
import autocannon from 'autocannon'
import qs from 'qs'
import { flatShapes, tableQueries } from '../form-bodies.ts'
import type { Sample } from '../inputs.ts'
import { median } from '../measure.ts'
import { aimAt, detail, table } from '../report.ts'
import { APPS } from './apps.ts'

const headers = { 'content-type': 'application/x-www-form-urlencoded' }
const ROUNDS = 3

/** For each body, the ratio aimed at in the apps whose names begin so. */
const TARGETS: Record<string, Record<string, number>> = {
  '3 fields, 60 B': { Express: 1, Fastify: 1 },
  '24 fields, 1 KB': {},
  '10 KB of French': { Express: 1.5, Fastify: 2 },
}

async function start(name: string, parser: string) {
  // Each round ends by hanging up on the requests in flight, which the frameworks log.
  const child = fork(new URL('serve.ts', import.meta.url), [name, parser], {
    stdio: ['ignore', 'inherit', 'ignore', 'ipc'],
  })
  const [port] = await once(child, 'message', { signal: AbortSignal.timeout(30_000) })
  return { child, url: `http://127.0.0.1:${port}` }
}

/** Requests are pipelined, so that the server is the bottleneck and not the client. */
async function rate(url: string, bodies: string[], seconds: number): Promise<number> {
  const requests = bodies.map((body) => ({ method: 'POST', path: '/form', headers, body }))
  const run = autocannon({ url, requests, connections: 4, pipelining: 8, duration: seconds, sampleInt: 20 })
  const arrivals: number[] = []
  run.on('response', () => arrivals.push(performance.now()))
  const { errors, non2xx } = await run
  assert.equal(errors + non2xx, 0, 'some requests failed')
  return (arrivals.length / (arrivals[arrivals.length - 1] - arrivals[0])) * 1000
}

export async function throughputTable(samples: Sample[], only: RegExp, seconds: number): Promise<string> {
  const flat = flatShapes(samples).filter(({ name }) => name in TARGETS)
  const nested = [{ name: "A data table's query, 4 KB", forms: tableQueries(30) }]
  const columns = [...flat, ...nested].map(({ name }) => name)
  const rows: string[][] = []
  for (const app of Object.keys(APPS).filter((name) => only.test(name))) {
    const shapes = app === 'Express 5, extended' ? nested : flat
    const servers = await Promise.all([start(app, 'stock'), start(app, 'ours')])
    const row = [app]
    for (const { name, forms } of shapes) {
      const bodies = forms.slice(0, 30).map((pairs) => new URLSearchParams(pairs).toString())
      for (const { url } of servers) {
        const echo = await fetch(`${url}/echo`, { method: 'POST', headers, body: bodies[0] })
        assert.deepEqual(await echo.json(), qs.parse(bodies[0]))
        await rate(url, bodies, seconds * (name === shapes[0].name ? 3 : 1))
      }
      const rates: number[][] = [[], []]
      for (let round = 0; round < ROUNDS; round++) {
        for (const [i, { url }] of servers.entries()) rates[i].push(await rate(url, bodies, seconds))
      }
      const [before, after] = rates.map(median)
      const target = TARGETS[name]?.[app.split(' ')[0]]
      detail(`${app}, ${name}: ${after.toFixed(0)} requests a second, against ${before.toFixed(0)}`)
      row[1 + columns.indexOf(name)] = aimAt(`${app}, ${name}`, after / before, target)
    }
    rows.push(row)
    for (const { child } of servers) child.disconnect()
  }
  return table(['Requests a second', ...columns], rows)
}

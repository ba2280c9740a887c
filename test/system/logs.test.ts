// Odd requests go to a real nginx, Apache and HAProxy, and the packed command must recover them from the logs.
import { beforeAll, describe, expect, test } from 'vitest'
import { ENGINES, jsonLines, shellOn } from './command.ts'
import { App } from './installed.ts'
import { exchange } from './log-servers.ts'

/** `line`, `referer`, `agent` and `user` are sent, with one character for each byte. The rest is what they mean. */
interface Visit {
  line: string
  referer?: string
  agent?: string
  user?: string
  method: string | null
  path: string | null
  form: Record<string, string | string[]>
  host?: string
}

const raw = (text: string) => Buffer.from(text).toString('latin1')
const text = (bytes?: string) => (bytes === undefined ? null : Buffer.from(bytes, 'latin1').toString())
const get = (query: string, form: Visit['form'], more: Partial<Visit> = {}): Visit => ({
  line: `GET /s?${query} HTTP/1.1`,
  method: 'GET',
  path: '/s',
  form,
  ...more,
})
const junk = (line: string): Visit => ({ line, method: null, path: null, form: {} })

/** nginx looks for a file for each of these, so they reach its error log too. */
const SERVED = [
  get('q=caf%C3%A9+%2B&q=&r', { q: ['café +', ''], r: '' }),
  get(raw('q=café&r=日本😀'), { q: 'café', r: '日本😀' }),
  get('q=caf\xC3%A9', { q: 'café' }),
  get('q=\xFF\xE9&r=%E9', { q: '%FF%E9', r: '%E9' }),
  get('q=50%off%&r=%2', { q: '50%off%', r: '%2' }),
  get('q=a#b&r=#22', { q: 'a#b', r: '#22' }),
  get('q=%22%5Cx41%0A', { q: '"\\x41\n' }),
  get('q="a"&r=a",b', { q: '"a"', r: 'a",b' }),
  get('q=\\x41\\t\\"\\\\&r=\\', { q: '\\x41\\t\\"\\\\', r: '\\' }),
  get('q=1', { q: '1' }, { referer: 'http://h.example/?from=a\tb', agent: 'a\t"b" \\t\\' }),
  get(
    'q=2',
    { q: '2' },
    { referer: raw('http://h.example/?from=é"'), agent: raw('é "GET /?q=no HTTP/1.1"') },
  ),
  get('q=3', { q: '3' }, { agent: '' }),
  ...['', 'a b', '[a', '[a] "GET /?q=no HTTP/1.1"'].map((user) => get('q=4', { q: '4' }, { user })),
  get('', { q: '5' }, { line: raw('GET /é%20%2F%25?q=5 HTTP/1.1'), path: '/é %2F%25' }),
  get('', { q: '6' }, { line: 'GET //a/b?q=6 HTTP/1.1', path: '//a/b' }),
  get('', { q: '7' }, { line: 'GET http://H.example/s?q=7 HTTP/1.1', host: 'h.example' }),
  get('', { q: '8' }, { line: 'GET  /s?q=8  HTTP/1.1' }),
]

/** These reach the access logs alone. */
const REFUSED = [
  get('', { q: '"' }, { line: 'PUT /s?q=" HTTP/1.1', method: 'PUT' }),
  get('', { q: 'a";' }, { line: 'PUT /s?q=a"; HTTP/1.1', method: 'PUT' }),
  get('', { q: 'dash' }, { line: 'M-SEARCH /s?q=dash HTTP/1.1', method: 'M-SEARCH' }),
  get('', { q: 'lower' }, { line: 'get /s?q=lower HTTP/1.1', method: 'get' }),
  junk('\x16\x03\x01\x02\x00\x01q=1'),
  junk('q=junk&r=1'),
]

const VISITS = [...SERVED, ...REFUSED]

/** HAProxy cuts a line short at 1,024 bytes, and logs junk as `<BADREQ>`. */
const LONG = get(`q=cut&pad=${'x'.repeat(2000)}`, { q: 'cut', pad: expect.stringMatching(/^x{500,1000}$/) })
const PROXIED = [...SERVED, LONG, junk('q=junk&r=1')]

function toRequest({ line, referer, agent, user }: Visit): Buffer {
  const headers = Object.entries({
    Host: 'h.example',
    Connection: 'close',
    Referer: referer,
    'User-Agent': agent,
    Authorization: user === undefined ? undefined : `Basic ${btoa(`${user}:`)}`,
  }).filter(([, value]) => value !== undefined)
  return Buffer.from([line, ...headers.map((header) => header.join(': ')), '', ''].join('\r\n'), 'latin1')
}

const COLUMNS = '--part method --part host --part path --param q --param r'
const toRow = ({ method, host = null, path, form: { q = null, r = null } }: Visit) => ({
  method,
  host,
  path,
  q,
  r,
})
const toForm = ({ form }: Visit) => form

const app = App.fromTarball()
const statuses = { nginx: [], apache2: [] }

beforeAll(async () => {
  for (const server of ['nginx', 'apache2'] as const) {
    const answers = await exchange(app, server, VISITS.map(toRequest))
    statuses[server] = answers.map((answer) => /\b[45]\d\d\b/.exec(answer)[0])
  }
  await exchange(app, 'haproxy', PROXIED.map(toRequest))
})

describe.each(ENGINES)('on the %s engine', (engine) => {
  let shell: (script: string) => string
  beforeAll(() => {
    shell = shellOn(app, engine)
  })
  const rows = (args: string) => jsonLines(shell(`percent-codec ${args}`))

  describe.each(['nginx', 'apache2'])('the access log of %s', (server) => {
    test.each(['parse --log request', 'parse'])('%s gives each query', (command) => {
      expect(rows(`${command} ${server}.log`)).toEqual(VISITS.map(toForm))
    })

    test('extract gives each request, with its time, status and headers', () => {
      const fields = '--field time --field status --field referer --field agent'
      expect(rows(`extract --log request ${fields} ${COLUMNS} ${server}.log`)).toEqual(
        VISITS.map((visit, index) => ({
          time: expect.stringMatching(/^\d\d\/\w{3}\/\d{4}(:\d\d){3} [+-]\d{4}$/),
          status: statuses[server][index],
          referer: text(visit.referer),
          agent: text(visit.agent),
          ...toRow(visit),
        })),
      )
    })

    test('parse gives the query of each referer, but for the one that a tab makes text', () => {
      const forms = rows(`parse --log referer ${server}.log`)
      expect(forms.filter((form) => 'from' in form)).toEqual([{ from: 'é"' }])
    })

    test('show writes a log whose other fields have not moved', () => {
      const others = 'percent-codec extract --log request --field status --field agent --part method'
      const shown = shell(`percent-codec show --log request ${server}.log | tee shown.log | ${others}`)
      expect(shown).toBe(shell(`${others} ${server}.log`))
      expect(shell('head -1 shown.log')).toContain('"GET /s?q=café++&q=&r HTTP/1.1"')
    })
  })

  describe('the log of HAProxy', () => {
    test.each(['parse --log request', 'parse'])('%s gives each query', (command) => {
      expect(rows(`${command} haproxy.log`)).toEqual(PROXIED.map(toForm))
    })

    test('extract gives each request, with its time', () => {
      const time = expect.stringMatching(/^\d\d\/\w{3}\/\d{4}(:\d\d){3}\.\d{3}$/)
      expect(rows(`extract --log request --field time ${COLUMNS} haproxy.log`)).toEqual(
        PROXIED.map((visit) => ({ time, ...toRow(visit) })),
      )
    })

    test('redact masks each value whole, whatever HAProxy escaped in it', () => {
      const masked = shell('percent-codec redact -q --param q haproxy.log | percent-codec extract --param q')
      const values = jsonLines(masked).flatMap(({ q }) => q)
      expect(new Set(values)).toEqual(new Set(['REDACTED', '', null]))
    })
  })

  describe('the error log of nginx', () => {
    test.each(['parse --log request', 'parse'])('%s gives each query', (command) => {
      expect(rows(`${command} nginx-error.log`)).toEqual(SERVED.map(toForm))
    })

    test('extract gives each request', () => {
      expect(rows(`extract --log request ${COLUMNS} nginx-error.log`)).toEqual(SERVED.map(toRow))
    })
  })
})

// Each command on each format, and on input that is one step away from the usual, beside `show` on whole lines.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { makeText, seeded } from '../inputs.ts'
import { aimAt, detail, table } from '../report.ts'
import { EXTRACT } from './duckdb.ts'
import { type Samples, writeRepeated } from './inputs.ts'
import { CLI, runToFile } from './processes.ts'
import { CLICKS_HEADER, inGbk, inUtf8, lines, Traffic } from './traffic.ts'

const SIZE = 100e6
const ROUNDS = 3
const WITHOUT_WASM = ['--import', 'data:text/javascript,delete globalThis.WebAssembly']

/** An input, and the commands to time on it, each with its target. */
export type Workload = [
  name: string,
  sample: string,
  jobs: Record<string, number | undefined>,
  header?: string,
]

export function workloads(samples: Samples): Workload[] {
  const traffic = new Traffic(samples)
  const random = seeded(3)
  const columns = 'extract --log request --field time --field status --part path --param utm_source --param q'
  const escapedJson = (value: unknown) =>
    JSON.stringify(value).replace(
      /[/&\x80-\uffff]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
  const event = (i: number) => ({
    ts: 1767261600.25 + i,
    request: { method: 'GET', uri: traffic.url() },
    status: 200,
  })
  const order = (i: number) => ({
    id: i,
    name: traffic.title(),
    email: `u${i}@example.com`,
    topics: ['a', 'b'],
    ok: true,
  })
  const onCsv = {
    'show --csv url': undefined,
    [EXTRACT]: undefined,
  }
  const onJson = {
    'show --json request.uri': undefined,
    'extract --json request.uri --field ts --param q': undefined,
  }
  return [
    [
      'An access log',
      traffic.log(),
      {
        'show --log request': undefined,
        'parse --log request': undefined,
        'parse --log request --param q': undefined,
        [columns]: 0.5,
        'parse --log request, no Wasm': 0.15,
      },
    ],
    [
      '`\\x22` in each request',
      traffic.log(() => '\\x22'),
      { 'show --log request': 0.5, 'parse --log request': undefined },
    ],
    [
      'A bad escape in one line of twenty',
      traffic.log((i) => (i % 20 ? '' : '%E9%')),
      { 'show --log request': 0.65 },
    ],
    [
      'Escapes in GBK, whole lines but for `parse`',
      traffic.log(undefined, inGbk),
      {
        show: 0.25,
        'decode --charset gbk --invalid keep': 0.1,
        'parse --log request --param q --charset gbk': 0.1,
        'show --fallback-charset gbk': undefined,
      },
    ],
    [
      'Lines of Chinese in GBK, where no escape is UTF-8',
      traffic.rows((i) => inGbk(makeText('chinese', 20 + (i % 40), random))),
      { show: 0.25 },
    ],
    ['An IIS log', traffic.directedLog(' ', '\r'), { 'show --log cs-uri-query': undefined }],
    ['A log with tabs', traffic.directedLog('\t'), { 'show --log cs-uri-query --times 2': undefined }],
    [
      'A new `#Fields` line before each line',
      lines(20_000, (i) => `#Fields: a${i} u\n1 ${traffic.query()}`),
      { 'show --log u': undefined },
    ],
    ['Forms with a repeated name', traffic.forms(), { parse: 0.3 }],
    ['Nested forms', traffic.forms('user[topics][]'), { 'parse --nested': 0.12 }],
    [
      'Nested forms whose names never recur',
      lines(100_000, (i) => `${traffic.query()}&rows[${i}][id]=${i % 97}`),
      { 'parse --nested': undefined },
    ],
    ['Flat objects', traffic.rows((i) => JSON.stringify(order(i))), { stringify: 0.25 }],
    [
      'JSON lines',
      traffic.rows((i) => JSON.stringify(event(i))),
      { ...onJson, 'stringify --nested': undefined },
    ],
    ['JSON with escaped strings', traffic.rows((i) => escapedJson(event(i))), onJson],
    ['JSON on many lines', traffic.rows((i) => JSON.stringify(event(i), null, 2)), onJson],
    ['A CSV of URLs', traffic.clicks(), onCsv, CLICKS_HEADER],
    [
      'All cells quoted, CRLF',
      traffic.rows((i) => `"${traffic.click(i).join('","')}"\r`),
      onCsv,
      'id,day,url,n\r\n',
    ],
    [
      'Rows of 200 cells',
      lines(1000, (i) => `${traffic.click(i)}${',12.5'.repeat(196)}`),
      onCsv,
      `id,day,url${',n'.repeat(197)}\n`,
    ],
    [
      'Values of 100 KB',
      lines(
        10,
        (i) => `${i},x,/?q=${Array.from({ length: 2000 }, () => inUtf8(traffic.title())).join('+')},1`,
      ),
      onCsv,
      CLICKS_HEADER,
    ],
  ]
}

/** A command with only the flags that tell it from the others in its row. */
function shortened(line: string): string {
  const [flags, engine] = line.split(', ')
  const [command] = flags.split(' ')
  const telling = command === 'extract' ? [] : (flags.match(/--(param|nested|times|[\w-]*charset)/g) ?? [])
  return `\`${[command, ...telling].join(' ')}\`${engine ? ' without Wasm' : ''}`
}

export function measureJobs(samples: Samples, folder: string): string {
  const output = join(folder, 'output')
  function rate(line: string, input: string): number {
    const [flags, engine] = line.split(', ')
    const command = [
      process.execPath,
      ...(engine ? WITHOUT_WASM : []),
      CLI,
      ...flags.split(' '),
      '--threads',
      '1',
      input,
    ]
    const seconds = Math.min(...Array.from({ length: ROUNDS }, () => runToFile(command, output).seconds))
    return statSync(input).size / 1e6 / seconds
  }

  const rows: string[][] = []
  let base = 0
  for (const [name, sample, jobs, header] of workloads(samples)) {
    const input = writeRepeated(join(folder, 'input'), sample, SIZE, header)
    base ||= rate('show', input)
    const cells = Object.entries(jobs).map(([line, target]) => {
      const speed = rate(line, input)
      detail(`${line} on: ${name}: ${speed.toFixed(0)} MB/s`)
      return `${shortened(line)} ${aimAt(`${line} on: ${name}`, speed / base, target)}`
    })
    rows.push([name, cells.join(', ')])
  }
  const intro = `\`show\` converts whole lines of the access log at ${base.toFixed(0)} MB/s.`
  return `${intro}\n\n${table(['Input', 'Speed, as a share of that'], rows)}`
}

// Finding URLs in text, masking and editing, on one thread, beside the tools that are used for them today.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { aimAt, detail, table } from '../report.ts'
import { SECRET_NAMES } from '../secrets.ts'
import { type Samples, writeRepeated } from './inputs.ts'
import { CLI, digest, runToFile, works } from './processes.ts'
import { lines, Traffic } from './traffic.ts'

const SIZE = 200e6
const ROUNDS = 3
const NO_WASM = ['--import', 'data:text/javascript,delete globalThis.WebAssembly']
const SECRET = `(?i)([?&](?:${SECRET_NAMES})=)[^&\\s"]+`
// biome-ignore lint/suspicious/noTemplateCurlyInString: the peers' own syntax
const MASKED = '${1}REDACTED'
const URLS = String.raw`(?<="GET |"POST |"HEAD )\S+|https?://[^\s"<>]+`

/** The sample's log, with a token in one request of `every`. */
function withSecrets(log: string, every: number): string {
  let line = 0
  return log.replace(/(\?\S*)? HTTP/g, (all, query) =>
    line++ % every
      ? all
      : `${query ? `${query}&` : '?'}access_token=${(line * 2654435761).toString(36).repeat(3)} HTTP`,
  )
}

function textInputs(samples: Samples): Record<string, string> {
  const traffic = new Traffic(samples)
  const entries = traffic
    .log()
    .split('\n')
    .map((line) => /^(\S+).*?"(\S+) (\S+) .*?" (\d+) (\S+) "(.*?)" "(.*?)"?$/.exec(line) ?? [])
  const secret = (i: number) => (i % 14 ? '' : `&token=${i.toString(36).repeat(8)}`)
  return {
    log: withSecrets(samples.log, 14),
    secrets: withSecrets(samples.log, 1),
    traffic: traffic.log(),
    json: traffic.rows((i) =>
      JSON.stringify({
        level: 30,
        time: 1767261600000 + i,
        req: { method: 'GET', url: traffic.url() + secret(i) },
        msg: 'request completed',
      }),
    ),
    logfmt: lines(entries.length - 1, (i) => {
      const [, address, method, target, status, size, referer, agent] = entries[i]
      return `at=info method=${method} path="${target}" fwd=${address} status=${status} bytes=${size} referer="${referer}" agent="${agent}"`
    }),
  }
}

export async function measureText(samples: Samples, folder: string): Promise<string> {
  const texts = textInputs(samples)
  const [ours, theirs] = ['ours', 'theirs'].map((name) => join(folder, name))
  const fileOf = (name: string) => writeRepeated(join(folder, name), texts[name], SIZE)
  const command = (flags: string, input: string, node: string[] = []) => [
    process.execPath,
    ...node,
    CLI,
    ...flags.split(' '),
    '-q',
    '--threads',
    '1',
    input,
  ]
  const best = (program: string[], output: string) =>
    Math.min(...Array.from({ length: ROUNDS }, () => runToFile(program, output).seconds))
  const rows: string[][] = []
  function add(job: string, against: string, mine: number, other: number, target?: number): void {
    detail(`${job}: ${(SIZE / 1e6 / mine).toFixed(0)} MB/s, against ${(SIZE / 1e6 / other).toFixed(0)}`)
    rows.push([job, against, aimAt(job, other / mine, target)])
  }

  async function mask(job: string, input: string, node?: string[], target?: number): Promise<void> {
    const peers: Record<string, string[]> = {
      sd: ['sh', '-c', 'exec sd "$0" "$1" < "$2"', SECRET, MASKED, input],
      ripgrep: ['rg', '--passthru', '-N', '-r', MASKED, SECRET, input],
      Perl: ['perl', '-pe', `s/${SECRET}/${MASKED}/g`, input],
    }
    const mine = best(command('redact', input, node), ours)
    const timed: [string, number][] = []
    for (const [name, program] of Object.entries(peers)) {
      assert.ok(
        works([name === 'sd' ? 'sd' : program[0], '--version']),
        `${name} is missing: apt install sd ripgrep`,
      )
      // Perl is several times slower than the others, so one run settles that.
      timed.push([name, name === 'Perl' ? runToFile(program, theirs).seconds : best(program, theirs)])
      assert.equal(await digest(theirs), await digest(ours), `${job} differs from ${name}`)
    }
    const [[name, seconds]] = timed.sort((a, b) => a[1] - b[1])
    add(job, name, mine, seconds, target)
  }

  const log = fileOf('log')
  await mask('`redact`, an access log', log, [], 2)
  await mask('`redact`, JSON lines', fileOf('json'))
  await mask('`redact`, a secret in every line', fileOf('secrets'))
  await mask('`redact` without Wasm', log, NO_WASM)
  const hundred = Array.from({ length: 100 }, (_, i) => `--param *${(i * 7919 + 46656).toString(36)}*`).join(
    ' ',
  )
  add(
    '`redact`, a hundred patterns more',
    'Without them',
    best(command(`redact ${hundred}`, log), ours),
    best(command('redact', log), ours),
  )

  const found = best(command('extract --urls --part url --to csv', log), ours)
  const grep = best(['grep', '-oP', URLS, log], theirs)
  const [mine, other] = [ours, theirs].map((file) =>
    readFileSync(file).reduce((sum, byte) => sum + Number(byte === 10), 0),
  )
  assert.ok(Math.abs(mine / other - 1) < 0.01, 'grep finds another number of URLs')
  add('`extract --urls --part url`', '`grep -oP`', found, grep, 1)

  const traffic = fileOf('traffic')
  const show = best(command('show', traffic), ours)
  add(
    '`edit --log request --drop-tracking`',
    'Our `show` on whole lines',
    best(command('edit --log request --drop-tracking', traffic), ours),
    show,
    0.8,
  )
  const columns = '--field status --part path --param q'
  const byLog = best(command(`extract --log request ${columns}`, traffic), ours)
  add(
    '`extract --logfmt`',
    'The same with `--log`',
    best(command(`extract --logfmt path ${columns}`, fileOf('logfmt')), ours),
    byLog,
    0.8,
  )
  return table(['Command', 'Against', 'Speed'], rows)
}

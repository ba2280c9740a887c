// All cores against one, and a folder of small files against `zcat`.
import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { aimAt, table } from '../report.ts'
import { DUCKDB, duckdbCommand, EXTRACT, EXTRACT_IN_SQL } from './duckdb.ts'
import { type Samples, writeRepeated } from './inputs.ts'
import { CLI, digest, runToFile, works } from './processes.ts'
import { CLICKS_HEADER, Traffic } from './traffic.ts'

const SIZE = 1e9
const ROUNDS = 5
const SMALL_FILES = 3000

export async function measureCores(samples: Samples, folder: string): Promise<string> {
  const [input, ours, theirs] = ['input', 'ours', 'theirs'].map((name) => join(folder, name))
  const traffic = new Traffic(samples)
  const cores = availableParallelism()
  const rows: string[][] = []
  const command = (flags: string, ...more: string[]) => [process.execPath, CLI, ...flags.split(' '), ...more]

  /** Each of the two gives its seconds. */
  function race(
    job: string,
    bytes: number,
    peer: string,
    run: () => number,
    runPeer: () => number,
    target?: number,
  ) {
    // The system would otherwise be writing earlier files to disk, on a core that the run needs.
    execFileSync('sync')
    const rounds = Array.from({ length: ROUNDS }, () => [run(), runPeer()])
    const [seconds, peerSeconds] = [0, 1].map((i) => Math.min(...rounds.map((round) => round[i])))
    rows.push([job, (bytes / 1e6 / seconds).toFixed(0), peer, aimAt(job, peerSeconds / seconds, target)])
  }

  async function checkSame(job: string, ignored?: string): Promise<void> {
    if ((await digest(ours, ignored)) !== (await digest(theirs, ignored)))
      throw new Error(`${job} differs from its peer`)
  }

  async function againstOneThread(flags: string, toFile = false): Promise<void> {
    const all = (output: string) => runToFile(command(flags, input), output).seconds
    const one = (output: string) => runToFile(command(flags, '--threads', '1', input), output).seconds
    all(ours)
    one(theirs)
    await checkSame(flags)
    rmSync(theirs)
    const { size } = statSync(input)
    const name = `\`${flags.split(' ').slice(0, 3).join(' ')}\``
    race(
      name,
      size,
      'One thread',
      () => all('/dev/null'),
      () => one('/dev/null'),
      1.5,
    )
    if (toFile)
      race(
        `${name}, into a file`,
        size,
        'One thread',
        () => all(ours),
        () => one(ours),
        1,
      )
  }

  const log = traffic.log()
  writeRepeated(input, log, SIZE)
  await againstOneThread('show --log request', true)
  writeRepeated(input, traffic.clicks(), SIZE, CLICKS_HEADER)
  await againstOneThread('show --csv url')
  await againstOneThread(EXTRACT)
  if (works(DUCKDB[0])) {
    const extract = () => runToFile(command(EXTRACT, input), ours).seconds
    const duckdb = () =>
      Number(runToFile(duckdbCommand(cores, input, theirs, EXTRACT_IN_SQL), '/dev/null').stderr)
    race(
      '`extract --csv url`, into a file',
      statSync(input).size,
      'DuckDB on all its threads',
      extract,
      duckdb,
    )
    await checkSame(EXTRACT, '"')
  }

  const small = join(folder, 'small')
  const lines = log.split(/^/m)
  let bytes = 0
  mkdirSync(small)
  for (let i = 0; i < SMALL_FILES; i++) {
    const start = (i * 100) % (lines.length - 100)
    const text = lines.slice(start, start + 100).join('')
    bytes += Buffer.byteLength(text)
    writeFileSync(join(small, `${10_000 + i}.gz`), gzipSync(text))
  }
  const flags = 'show --log request'
  const piped = ['sh', '-c', 'zcat "$0"/* | "$@"', small, ...command(flags)]
  const direct = () => runToFile(command(flags, small), ours).seconds
  const job = `\`${flags}\`, 3,000 gzip files of 100 lines`
  race(job, bytes, '`zcat` into the command', direct, () => runToFile(piped, theirs).seconds, 1)
  await checkSame(job)
  return table([`Command, on ${cores} cores`, 'MB/s', 'Against', 'Speed'], rows)
}

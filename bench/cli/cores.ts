// All cores against one, and folders of small files against `zcat` and a script.
import { execFileSync } from 'node:child_process'
import { rmSync, statSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { aimAt, detail, table } from '../report.ts'
import { DUCKDB, duckdbCommand, EXTRACT, EXTRACT_IN_SQL } from './duckdb.ts'
import { changingLog, FROM_LOG, FROM_TABLES, logFiles, tables, type Write } from './folders.ts'
import { type Samples, writeRepeated } from './inputs.ts'
import { CLI, digest, local, runToFile, works } from './processes.ts'
import { mainThreadShare } from './share.ts'
import { CLICKS_HEADER, Traffic } from './traffic.ts'

const SIZE = 1e9
const ROUNDS = 5
const SMALL_FILES = 3000
const ON_ONE_CORE = ['taskset', '-c', '0']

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
    detail(`${job}: ${(bytes / 1e6 / seconds).toFixed(0)} MB/s`)
    rows.push([job, peer, aimAt(job, peerSeconds / seconds, target)])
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

  rmSync(input)

  // Unpacking overlaps with converting even on one thread, so here the peer is held to one core.
  const pinned = works([...ON_ONE_CORE, 'true'])
  const linesIn = (bytes: number) => Math.round((bytes / Buffer.byteLength(log)) * log.split('\n').length)
  // biome-ignore format: a table
  const spreadable: [name: string, flags: string, write: Write, target: number][] = [
    ['16 archives of 40 MB each, unpacked', FROM_LOG, logFiles(log, 16, linesIn(40e6), 'gz'), 1.65],
    ['1,500 archives of 1,500 lines', FROM_LOG, logFiles(log, 1500, 1500, 'gz'), 1.55],
    ['200 files of 4 MB', FROM_LOG, logFiles(log, 200, linesIn(4e6), 'log'), 1.55],
    ['a new `#Fields` line every 20,000 lines', 'parse --log cs-uri-query', changingLog(traffic, SIZE), 1.5],
  ]
  for (const [name, flags, write, target] of pinned ? spreadable : []) {
    const bytes = write(input)
    const all = (output: string) => runToFile(command(flags, input), output).seconds
    const one = (output: string) => runToFile([...ON_ONE_CORE, ...command(flags, input)], output).seconds
    const job = `\`${flags.split(' ')[0]}\`, ${name}`
    all(ours)
    one(theirs)
    await checkSame(job)
    race(
      job,
      bytes,
      'One core',
      () => all('/dev/null'),
      () => one('/dev/null'),
      target,
    )
    detail(`${job}: the main thread's share is ${mainThreadShare(command(flags, input), ours)}`)
    rmSync(input, { recursive: true })
  }

  const onTables = '`extract --csv url`, 2,000 tables of 100 rows'
  const script = [process.execPath, local('peers/tables.mjs'), input]
  race(
    onTables,
    tables(traffic, 2000)(input),
    'A Node script',
    () => runToFile(command(FROM_TABLES, input), ours).seconds,
    () => runToFile(script, theirs).seconds,
    2,
  )
  await checkSame(onTables)

  const small = join(folder, 'small')
  const bytes = logFiles(log, SMALL_FILES, 100, 'gz')(small)
  const flags = 'show --log request'
  const piped = ['sh', '-c', 'zcat "$0"/* | "$@"', small, ...command(flags)]
  const direct = () => runToFile(command(flags, small), ours).seconds
  const job = `\`${flags}\`, 3,000 gzip files of 100 lines`
  race(job, bytes, '`zcat` into the command', direct, () => runToFile(piped, theirs).seconds, 1)
  await checkSame(job)
  return table([`Command, on ${cores} cores`, 'Against', 'Speed'], rows)
}

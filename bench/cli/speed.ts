// Whole processes on one thread, file to file, each beside a peer that does the same job.
import { renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { times } from '../measure.ts'
import { aimAt, detail, table } from '../report.ts'
import { DUCKDB, duckdbCommand, EXTRACT, EXTRACT_IN_SQL } from './duckdb.ts'
import { asCsv, asJsonLines, asWideCsv, type Samples, writeRepeated } from './inputs.ts'
import { CLI, digest, local, runToFile, works } from './processes.ts'
import { CLICKS_HEADER, Traffic } from './traffic.ts'

const ROUNDS = 3
const SIZE = 200e6
const node = process.execPath

interface Peer {
  name: string
  command: string[]
  /** A command that fails when the peer is not installed, and how to install it. */
  needs?: [probe: string[], advice: string]
  /** It prints its own time, which leaves its start-up out. */
  selfTimed?: boolean
  /** Flags with which this command gives the peer's output, where the timed ones give more. */
  sameAs?: string[]
  /** A character in which the outputs may differ. */
  ignored?: string
  target?: number
}

export async function measureSpeed(samples: Samples, folder: string): Promise<string> {
  const { log, titles, forms } = samples
  const [ours, theirs, encoded] = ['ours', 'theirs', 'encoded'].map((name) => join(folder, name))
  const rows: string[][] = []
  const missing = new Set<string>()

  const seconds = (flags: string[], input: string) =>
    runToFile([node, CLI, ...flags, '--threads', '1', input], ours).seconds

  /** Fields beside the same command on whole lines, for the console alone. Leaves the fields' output in `ours`. */
  function againstLines(line: string, input: string, target: number): void {
    const flags = line.split(' ')
    const rounds = Array.from({ length: ROUNDS * 2 }, () => [
      seconds([flags[0]], input),
      seconds(flags, input),
    ])
    const [lines, fields] = [0, 1].map((i) => Math.min(...rounds.map((round) => round[i])))
    aimAt(`${line}, against whole lines`, lines / fields, target)
  }

  /** Adds a row for the fastest of the peers. Leaves this command's output in `ours`. */
  async function compare(flags: string[], input: string, peers: Peer[]): Promise<void> {
    const megabytes = statSync(input).size / 1e6
    const runOurs = (args = flags) => seconds(args, input)
    const runPeer = ({ command, selfTimed }: Peer) => {
      const { seconds, stderr } = runToFile(command, theirs)
      return selfTimed ? Number(stderr) : seconds
    }
    const job = `\`${flags.join(' ').replace(/ --field.*/, '')}\``
    const results: { ratio: number; row: string[] }[] = []
    for (const peer of peers) {
      if (peer.needs && !works(peer.needs[0])) {
        missing.add(`${peer.name} is missing: ${peer.needs[1]}`)
        continue
      }
      let [ourBest, theirBest] = [Number.POSITIVE_INFINITY, runPeer(peer)]
      runOurs(peer.sameAs)
      if ((await digest(ours, peer.ignored)) !== (await digest(theirs, peer.ignored)))
        throw new Error(`${job} differs from ${peer.name}`)
      for (let round = 0; round < ROUNDS; round++) {
        if (round > 0) theirBest = Math.min(theirBest, runPeer(peer))
        ourBest = Math.min(ourBest, runOurs())
      }
      const ratio = theirBest / ourBest
      const row = [job, peer.name, aimAt(job, ratio, peer.target)]
      detail(`${row.join('  ')}  ${(megabytes / ourBest).toFixed(0)} MB/s`)
      results.push({ ratio, row })
    }
    const [closest] = results.sort((a, b) => a.ratio - b.ratio)
    if (closest) rows.push(closest.row)
  }

  const script = (name: string, args: string[], target?: number): Peer[] => [
    { name: `Node, ${name}`, command: [node, local('peers/script.mjs'), ...args], target },
  ]
  const logFile = writeRepeated(join(folder, 'access.log'), log, SIZE)
  await compare(
    ['encode', '--set', 'component'],
    logFile,
    script('`encodeURIComponent`', ['encode', logFile]),
  )
  renameSync(ours, encoded)
  await compare(['decode'], encoded, script('`decodeURIComponent`', ['decode', encoded]))

  const sameAs = ['decode', '--whole', '--invalid', 'keep']
  await compare(['show'], logFile, [
    {
      name: 'Perl, URI::Escape::XS on blocks',
      command: ['perl', local('peers/unescape.pl'), logFile],
      needs: [['perl', '-MURI::Escape::XS', '-e1'], '`apt install liburi-escape-xs-perl`'],
      sameAs,
    },
    ...['lines', 'blocks'].map(
      (unit): Peer => ({
        name: `PHP, \`rawurldecode\` on ${unit}`,
        command: ['php', local('peers/unescape.php'), unit, logFile],
        needs: [['php', '-v'], '`apt install php-cli`'],
        sameAs,
      }),
    ),
  ])

  againstLines('show --log request --log referer', logFile, 0.6)
  await compare(
    'parse --log request --param flav'.split(' '),
    logFile,
    script('`URLSearchParams`', ['param', logFile, 'flav'], 3),
  )
  const bodies = writeRepeated(join(folder, 'forms.txt'), forms, SIZE)
  await compare(['parse'], bodies, script('`URLSearchParams` and `JSON.stringify`', ['form', bodies], 2))

  const duckdb = (name: string, input: string, columns: string, target?: number): Peer => ({
    target,
    name: `DuckDB, \`${name}\``,
    command: duckdbCommand(1, input, theirs, columns),
    needs: DUCKDB,
    selfTimed: true,
    // It chooses anew which cells to quote.
    ignored: '"',
  })
  const replacing = (name: string, input: string, columns = ['title'], target?: number) =>
    duckdb(name, input, `* REPLACE (${columns.map((column) => `${name}(${column}) AS ${column}`)})`, target)
  const csv = writeRepeated(join(folder, 'titles.csv'), asCsv(titles), SIZE, 'id,day,title,views\n')
  againstLines('encode --csv title', csv, 0.75)
  await compare(['encode', '--csv', 'title'], csv, [replacing('url_encode', csv)])
  renameSync(ours, encoded)
  againstLines('decode --csv title', encoded, 0.6)
  await compare(['decode', '--csv', 'title'], encoded, [replacing('url_decode', encoded)])
  const wide = writeRepeated(csv, asWideCsv(titles), SIZE, 'id,a,b,c\n')
  await compare('encode --csv a --csv b --csv c'.split(' '), wide, [
    replacing('url_encode', wide, ['a', 'b', 'c'], 3),
  ])

  const clicks = writeRepeated(csv, new Traffic(samples).clicks(), SIZE, CLICKS_HEADER)
  await compare(EXTRACT.split(' '), clicks, [duckdb('regexp_extract', clicks, EXTRACT_IN_SQL, 5)])

  const jsonl = writeRepeated(join(folder, 'titles.jsonl'), asJsonLines(titles), SIZE)
  againstLines('encode --json title', jsonl, 0.5)
  await compare(
    'encode --json title --set component'.split(' '),
    jsonl,
    script('`JSON.parse` and `stringify`', ['title', jsonl]),
  )

  const packed = join(folder, 'out.gz')
  const inParallel = seconds(['encode', '-o', packed], logFile)
  const onOneThread = runToFile(
    [
      'env',
      'UV_THREADPOOL_SIZE=1',
      node,
      CLI,
      'encode',
      '--threads',
      '1',
      '-o',
      theirs.concat('.gz'),
      logFile,
    ],
    ours,
  ).seconds
  if ((await digest(packed)) !== (await digest(`${theirs}.gz`))) throw new Error('The packed files differ')
  rows.push(['`encode -o out.gz`', 'The same, packed on one thread', times(onOneThread / inParallel)])

  const startUp = (...args: string[]) =>
    (Math.min(...Array.from({ length: 10 }, () => runToFile([node, ...args], ours).seconds)) * 1000).toFixed(
      0,
    )
  return [
    table(['Command', 'Against', 'Speed'], rows),
    `\`encode --text\` takes ${startUp(CLI, 'encode', '--text', 'a b')} ms, where an empty Node script takes ${startUp('-e', '')} ms.`,
    ...missing,
  ].join('\n\n')
}

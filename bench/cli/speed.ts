// Whole processes, file to file, each beside a peer that does the same job.
import { renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { table } from '../report.ts'
import { asCsv, asJsonLines, type Samples, writeRepeated } from './inputs.ts'
import { CLI, digest, local, runToFile, works } from './processes.ts'

const ROUNDS = 3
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
}

export async function measureSpeed({ log, titles }: Samples, folder: string): Promise<string> {
  const [ours, theirs, encoded] = ['ours', 'theirs', 'encoded'].map((name) => join(folder, name))
  const rows: string[][] = []
  const missing = new Set<string>()

  /** Leaves this command's output in `ours`. */
  async function compare(flags: string[], input: string, peers: Peer[]): Promise<void> {
    const megabytes = statSync(input).size / 1e6
    const runOurs = (args = flags) => runToFile([node, CLI, ...args, input], ours).seconds
    const runPeer = ({ command, selfTimed }: Peer) => {
      const { seconds, stderr } = runToFile(command, theirs)
      return selfTimed ? Number(stderr) : seconds
    }
    for (const peer of peers) {
      const job = [`\`${flags.join(' ')}\``, megabytes.toFixed(0)]
      if (peer.needs && !works(peer.needs[0])) {
        missing.add(`${peer.name} is missing: ${peer.needs[1]}`)
        rows.push([...job, (megabytes / runOurs()).toFixed(0), peer.name, 'missing', ''])
        continue
      }
      let [ourBest, theirBest] = [Number.POSITIVE_INFINITY, runPeer(peer)]
      runOurs(peer.sameAs)
      if ((await digest(ours, peer.ignored)) !== (await digest(theirs, peer.ignored)))
        throw new Error(`${job[0]} differs from ${peer.name}`)
      for (let round = 0; round < ROUNDS; round++) {
        if (round > 0) theirBest = Math.min(theirBest, runPeer(peer))
        ourBest = Math.min(ourBest, runOurs())
      }
      const [ourRate, theirRate] = [ourBest, theirBest].map((seconds) => (megabytes / seconds).toFixed(0))
      rows.push([...job, ourRate, peer.name, theirRate, `${(theirBest / ourBest).toFixed(1)}x`])
    }
  }

  const builtIn = (name: string, input: string): Peer => ({
    name: `Node, \`${name}\` on batches of lines`,
    command: [node, local('peers/lines.mjs'), name, input],
  })
  const logFile = writeRepeated(join(folder, 'access.log'), log, 200e6)
  await compare(['encode', '--set', 'component'], logFile, [builtIn('encodeURIComponent', logFile)])
  renameSync(ours, encoded)
  await compare(['decode'], encoded, [builtIn('decodeURIComponent', encoded)])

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

  const duckdb = (name: string, input: string): Peer => ({
    name: `DuckDB, \`${name}\` on one thread`,
    command: [node, local('peers/duckdb.mjs'), name, input, theirs],
    needs: [
      [node, '-e', 'require("@duckdb/node-api")'],
      '`npm install --prefix DIR @duckdb/node-api`, and set `NODE_PATH=DIR/node_modules`',
    ],
    selfTimed: true,
    // It chooses anew which cells to quote.
    ignored: '"',
  })
  const csv = writeRepeated(join(folder, 'titles.csv'), asCsv(titles), 100e6, 'id,day,title,views\n')
  await compare(['encode', '--csv', 'title'], csv, [duckdb('url_encode', csv)])
  renameSync(ours, encoded)
  await compare(['decode', '--csv', 'title'], encoded, [duckdb('url_decode', encoded)])

  const jsonl = writeRepeated(join(folder, 'titles.jsonl'), asJsonLines(titles), 100e6)
  await compare(['encode', '--json', 'title', '--set', 'component'], jsonl, [
    { name: 'Node, `JSON.parse` and `stringify`', command: [node, local('peers/field.mjs'), jsonl] },
  ])

  const startUp = (...args: string[]) =>
    (Math.min(...Array.from({ length: 10 }, () => runToFile([node, ...args], ours).seconds)) * 1000).toFixed(
      0,
    )
  return [
    table(['Command', 'Input, MB', 'MB/s', 'Peer', 'Peer, MB/s', 'Ratio'], rows),
    `\`encode --text\` takes ${startUp(CLI, 'encode', '--text', 'a b')} ms, where an empty Node script takes ${startUp('-e', '')} ms.`,
    ...missing,
  ].join('\n\n')
}

// Peak resident memory of the command on files far larger than it.
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { detail } from '../report.ts'
import { asCsv, asJsonLines, type Samples, writeRepeated } from './inputs.ts'
import { CLI, runToFile } from './processes.ts'

const REPORT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))"

function peak(flags: string, input: string): string {
  // A process inherits the peak of the one that forked it, so a small shell stands between.
  const shell = ['sh', '-c', '"$@"; exit', 'sh']
  const command = [process.execPath, '--import', REPORT_PEAK, CLI, ...flags.split(' '), input]
  return (
    (Number(
      runToFile([...shell, ...command], '/dev/null')
        .stderr.trim()
        .split('\n')
        .at(-1),
    ) *
      1024) /
    1e6
  ).toFixed(0)
}

export function measureMemory({ log, titles }: Samples, folder: string): string {
  const onLines = ['encode', 'decode --invalid keep', 'show']
  const inputs: [
    name: string,
    sample: string,
    size: number,
    jobs: string[],
    header?: string,
    footer?: string,
  ][] = [
    [
      '2 GB of log',
      log,
      2e9,
      [
        'show --threads 1',
        ...onLines,
        'extract --log request --field time --part path --param q',
        `encode -o ${join(folder, 'out.gz')}`,
      ],
    ],
    ['One line of 1 GB', log.replaceAll('\n', ' '), 1e9, onLines],
    ['2 GB of CSV', asCsv(titles), 2e9, ['encode --csv title'], 'id,day,title,views\n'],
    ['2 GB of JSON lines', asJsonLines(titles), 2e9, ['encode --json title']],
    [
      'One JSON list of 1 GB',
      asJsonLines(titles).replaceAll('\n', ',\n'),
      1e9,
      ['encode --json *.title'],
      '[',
      '{}]',
    ],
  ]
  const peaks = inputs.flatMap(([name, sample, size, jobs, header, footer = '']) => {
    const path = writeRepeated(join(folder, 'large'), sample, size, header)
    appendFileSync(path, footer)
    const megabytes = jobs.map((flags) => Number(peak(flags, path)))
    rmSync(path)
    for (const [i, flags] of jobs.entries()) detail(`${name}, ${flags}: ${megabytes[i]} MB`)
    return megabytes
  })
  const range = `${Math.min(...peaks)} to ${Math.max(...peaks)} MB`
  return `Peak memory is ${range} on 2 GB of log, CSV or JSON lines, and on one line or one JSON list of 1 GB.`
}

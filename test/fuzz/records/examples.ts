// A random run of the command: a job, and a file that is sound or damaged.
import type { Random } from '../random.ts'
import { FORMATS } from './files/index.ts'
import { randomJob } from './jobs.ts'
import { BOM } from './reference/model.ts'
import type { Example } from './run.ts'
import { LONG, Values } from './values.ts'

const DAMAGE = [...'""",;\t\r\n\\ {}[]:=%#\0\xff\xc3', '', '', '\\u', '\\ud83d', BOM]
const STRUCTURE = /[{}[\]:,"]/g

/** Half of the damage hits a mark that gives the file its structure. */
function damaged(bytes: string, random: Random): string {
  const marks = random.chance(0.5) ? Array.from(bytes.matchAll(STRUCTURE), ({ index }) => index) : []
  const at = marks.length > 0 ? random.pick(marks) : random.between(0, bytes.length)
  const put = marks.length > 0 ? random.pick(['', ...'{}[]:,"']) : random.pick(DAMAGE)
  const rest = random.chance(0.05) ? '' : bytes.slice(at + random.pick([0, 1, 1]))
  const result = bytes.slice(0, at) + put + rest
  return random.chance(0.3) ? damaged(result, random) : result
}

/** What is left out is chosen at random. */
export interface Kind {
  commands?: string[]
  format?: string
  rowCount?: number
  /** One value is long, or the records are many. */
  isLong?: boolean
  urls?: boolean
}

const COMMANDS = ['encode', 'decode', 'show', 'parse', 'extract', 'stringify']

function formatFor(random: Random, command: string): string {
  if (command === 'stringify') return 'json'
  return random.pick(Object.keys(FORMATS).filter((format) => format !== 'log' || command !== 'encode'))
}

export function randomExample(random: Random, kind: Kind): Example {
  const command = random.pick(kind.commands ?? COMMANDS)
  const { format = formatFor(random, command), rowCount = 6, isLong } = kind
  const hasLongValue = isLong && random.chance(0.8)
  const { urls = command !== 'stringify' && !isLong && random.chance(0.15) } = kind
  const { options, settings } = randomJob(random, command, format, urls)
  const readsQueries = command === 'parse' || command === 'extract'
  const escapes = command !== 'encode' && command !== 'stringify'
  const writesCells = escapes && (readsQueries ? settings.to : format === 'csv' || format === 'tsv')
  const formulaChance = writesCells ? random.pick([0, 0.1, 1, 1]) : 0
  const values = new Values(random, options, escapes, hasLongValue ? 0.3 : 0, formulaChance)
  const readsUrls = readsQueries || (command === 'show' && options.plus)
  const value = () => (urls ? values.prose() : readsUrls ? values.source() : values.text())
  const file = FORMATS[format]({ random, value, request: () => values.request(), rowCount })
  const { names, everything, head = [], rows, endings = ['\n', '\r\n'] } = file

  if (names && command !== 'stringify') settings[format] = random.some(names, readsQueries ? 1 : 3)
  const mayTakeAll = everything && command !== 'stringify' && (urls || !readsQueries)
  if (mayTakeAll && random.chance(0.2)) settings[format][0] = random.pick(everything)
  if (names && command === 'extract' && random.chance(0.7)) settings.field = random.some(names, 3)
  const ending = random.pick(endings)
  const ended = (lines) => lines.map((line) => line + ending).join('')
  const isRepeated = isLong && !hasLongValue && ending !== ' '
  const body = ended(rows).repeat(isRepeated ? Math.ceil(LONG[1] / (ended(rows).length + 50)) : 1)
  const bytes = random.chance(0.3) ? body.slice(0, -ending.length) : body
  return {
    command,
    settings: { ...settings, ...file.settings },
    options,
    head: random.pick(['', '', '', BOM]) + ended(head),
    bytes: random.chance(0.3) ? damaged(bytes, random) : bytes,
    seed: random.between(0, 2 ** 30),
  }
}

import { COMMANDS } from '../records/commands.ts'
import { asFlag, type CommandName, type Option, type OptionName, SECTIONS } from '../records/options.ts'
import { type Flag, RUN_FLAGS } from './flags.ts'

const PAGES = Object.entries(COMMANDS).flatMap(([name, { help }]) =>
  help ? [{ ...help, name: name as CommandName }] : [],
)
export const COMMAND_NAMES = PAGES.map(({ name }) => name)

const WIDTH = 80
const INPUT = `With no FILE, or with -, it reads standard input. A folder stands for the files
below it. It unpacks .gz, .zst and .br.`
const STATUS = `The exit status is 0 on success, 1 for bad data or a failed read or write, and
2 for bad usage.`

const DEFAULT_POLICIES: Record<string, string> = {
  throw: ' The default is throw.',
  keep: ' Without this flag a bad escape stays as written, but a malformed record stops the run.',
}

/** The page of one command, or else the list of them. */
export function helpFor(name: CommandName | undefined): string {
  const page = PAGES.find((one) => one.name === name)
  const parts = page ? commandPage(page) : overview()
  return `${[...parts, STATUS].join('\n\n')}\n`
}

function overview(): string[] {
  return [
    'Percent-encode and decode text, logs and data sets.',
    'Usage: percent-codec COMMAND [flags] [FILE...]',
    PAGES.map(({ name, summary }) => entry(`  ${name}`, summary.replace(/(?<=\.) .*/, ''), 13)).join('\n'),
    INPUT,
    `Examples:\n${PAGES.map(({ name, examples }) => example(name, examples[0])).join('\n')}`,
    'percent-codec COMMAND --help lists the flags of a command.',
  ]
}

function commandPage({
  name,
  summary,
  notes = [],
  examples,
  omits,
  words,
}: (typeof PAGES)[number]): string[] {
  const policy = DEFAULT_POLICIES[`${COMMANDS[name].defaults.invalid}`]
  const sections = Object.entries(SECTIONS).flatMap(([title, flags]) => {
    const lines = (Object.entries(flags) as [OptionName, Option][])
      .filter(([option, { commands }]) => commands.includes(name) && !omits?.includes(option))
      .map(([option, about]) =>
        flagEntry(option, about, (words?.[option] ?? about.help) + (option === 'invalid' ? policy : '')),
      )
    return lines.length > 0 ? [`${title}:\n${lines.join('\n')}`] : []
  })
  return [
    ...[summary, ...notes].map((paragraph) => entry('', paragraph, 0)),
    `Usage: percent-codec ${name} [flags] [FILE...]`,
    INPUT,
    `Examples:\n${examples.map((line) => example(name, line)).join('\n')}`,
    ...sections,
    `Other flags:\n${Object.entries(RUN_FLAGS)
      .map(([flag, about]) => flagEntry(flag, about, about.help))
      .join('\n')}`,
  ]
}

const example = (name: string, flags: string) => `  percent-codec ${name} ${flags}`

function flagEntry(flag: string, { short, type: { label } }: Flag, help: string): string {
  return entry(`  ${short ? `-${short},` : '   '} --${asFlag(flag)}${label ? ` ${label}` : ''}`, help, 25)
}

/** A term, and beside it a text that is wrapped at the indent. */
function entry(term: string, text: string, indent: number): string {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?= |$)`, 'g')) ?? []
  const margin = `\n${' '.repeat(indent)}`
  const start = term.length < indent || term === '' ? term.padEnd(indent) : term + margin
  return start + lines.join(margin)
}

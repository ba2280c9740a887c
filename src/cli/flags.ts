// The flags that every command has. Those of its job are in src/records/options.ts.
import { count, SWITCH, text } from '../records/option-types.ts'
import { OPTIONS, type Option } from '../records/options.ts'

export type Flag = Pick<Option, 'type' | 'help' | 'short'>

export const RUN_FLAGS: Record<string, Flag> = {
  output: {
    type: text('FILE'),
    short: 'o',
    help: 'Write to FILE, which appears only on success. It may be the input. A .gz, .zst or .br is packed.',
  },
  threads: {
    type: count(256, 'a whole number from 1 to 256'),
    help: 'Convert large files on N threads. The default is one for each core, up to 8.',
  },
  quiet: { type: SWITCH, short: 'q', help: 'Show no progress and no notices.' },
  help: { type: SWITCH, short: 'h', help: 'Show this page.' },
  version: { type: SWITCH, short: 'V', help: 'Show the version and the engine.' },
}

/** By the names of their options. */
export const FLAGS: Record<string, Flag> = {
  ...Object.fromEntries(Object.entries(OPTIONS).filter(([, { commands }]) => commands.length > 0)),
  ...RUN_FLAGS,
}

import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readArguments } from '../../src/cli/arguments.ts'
import { UsageError } from '../../src/cli/errors.ts'
import { FLAGS } from '../../src/cli/flags.ts'
import { COMMAND_NAMES, helpFor } from '../../src/cli/help.ts'
import { SETS } from '../../src/codec/options/sets.ts'
import { asFlag, OPTIONS } from '../../src/records/options.ts'

test.each([
  ['--plus', /command is missing/],
  ['encdoe', /no command "encdoe"/],
  ['encode --pluss', /--pluss/],
  ['encode --set', /--set/],
  ['encode --set paths', /--set must be one of unreserved, /],
  ['encode --keep %', /--keep-escapes/],
  ['encode --keep é', /--keep takes only ASCII/],
  ['encode --hex big', /--hex must be one of upper, lower/],
  ['encode --charset klingon', /charset must be a label/],
  ['encode --display', /--display does not apply to encode/],
  ['decode --escape a', /--escape does not apply to decode/],
  ['show --invalid throw', /--invalid can only be keep/],
  ['decode --json u --binary', /--binary/],
  ['encode --set path --set uri', /--set can be given only once/],
  ['encode --log 1', /--log does not apply to encode/],
  ['decode --times 9', /--times must be/],
  ['decode --tsv a --separator +', /--separator must be no letter/],
  ['parse --param a --param b', /for several, use the command extract/],
  ['parse --field a --csv b', /--field does not apply to parse/],
  ['extract', /nothing to extract; use --param, --part or --field/],
  ['extract --field a', /--field needs --csv or --tsv or --log or --json/],
  ['extract --param q -o rows.csv.gz', /would hold JSON; use --to csv/],
  ['extract --part pth', /--part must be one of method, /],
  ['extract --param q --to objects', /--to must be one of json, csv$/],
  ['extract --param q --allow-formulas --csv u', /--allow-formulas needs --to csv/],
  ['extract --csv a --csv b --param q', /Only one field .*--field/],
  ['extract --csv a --field q --field ?q --param q', /Two columns would be named "\?q"/],
  ['decode --charset gbk --fallback-charset gbk', /--charset cannot be used with --fallback-charset/],
  ['decode --allow-missing', /--allow-missing needs/],
  ['show --threads 0', /--threads must be/],
  ['parse --nested --param a', /--nested cannot be used with --param/],
  ['stringify --csv a', /--csv does not apply to stringify/],
  ['encode --csv a --json b', /--csv cannot be used with --json/],
  ['encode --csv a -0', /-0 cannot be used with --csv/],
  ['encode --csv=', /--csv needs a name/],
  ['encode --separator ;', /--separator needs --csv/],
  ['encode --csv a --separator ;;', /--separator must be/],
  ['encode --csv a --header-row 0', /--header-row must be/],
  ['encode --max-record 1G', /--max-record must be/],
  ['encode --text a b', /--text cannot be used with files/],
  ['encode --text caf\ufffd', /not UTF-8/],
])('%s is bad usage', async (line, message) => {
  const error = await readArguments(line.split(' ')).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(UsageError)
  expect(error.message).toMatch(message)
})

test.each([
  ['100', 100],
  ['2k', 2048],
  ['64MiB', 64 << 20],
])('--max-record %s', async (size, bytes) => {
  expect((await readArguments(['encode', '--max-record', size])).job.maxRecord).toBe(bytes)
})

test('the help and the manual name every flag, and the help every set', () => {
  const HELP = COMMAND_NAMES.map(helpFor).join('\n')
  const manual = readFileSync(new URL('../../docs/cli.md', import.meta.url), 'utf8')
  for (const flag of Object.keys(FLAGS).map(asFlag)) {
    // The command `show` does what --display does.
    for (const page of flag === 'display' ? [manual] : [HELP, manual])
      expect(page).toMatch(new RegExp(`--${flag}[^-\\w]`))
  }
  expect(HELP.split(/[\s,.]+/)).toEqual(expect.arrayContaining(Object.keys(SETS)))
})

test("a command's help shows its own flags and defaults, within 80 columns", async () => {
  const helpOf = async (...args) => (await readArguments(args)).help.replace(/\s+/g, ' ')
  expect(await helpOf('parse', '--help')).toMatch(
    /--invalid POLICY [^-]*a bad escape stays as written, but a malformed record stops/,
  )
  expect(await helpOf('help', 'decode')).toMatch(/--invalid POLICY [^-]*The default is throw/)
  expect(await helpOf('parse', '-h')).not.toMatch(/--hex|--part|percent-codec encode/)
  expect(await helpOf('show', '-h')).not.toMatch(/--set|whatwg/)
  expect(await helpOf('redact', '-h')).toMatch(
    /NOT mask .*headers, cookies, paths.* --param NAME Mask this name/,
  )
  expect(await helpOf('--help')).toMatch(/encode .* stringify .*COMMAND --help/)
  for (const name of [undefined, ...COMMAND_NAMES]) expect(helpFor(name)).not.toMatch(/.{81}/)
})

test('the clashes of an option name other options', () => {
  const named = Object.values(OPTIONS).flatMap(({ needs = [], rivals = [] }) => [...needs, ...rivals])
  expect(Object.keys(OPTIONS)).toEqual(expect.arrayContaining(named))
})

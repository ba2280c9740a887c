// Random options for each command.
import { randomOptions } from '../inputs.ts'
import type { Random } from '../random.ts'

const CHARSETS = ['windows-1252', 'windows-1251', 'gbk', 'shift_jis', 'euc-kr']
const PARTS = ['method', 'scheme', 'host', 'port', 'path', 'query', 'fragment', 'url']

/** It takes several vectors to compare. */
export const LONG_NAME = 'utm_campaign_with_a_name_that_goes_on_and_on'

/** The names that generated queries hold, and that jobs ask for. */
export const PARAMS = ['q', 'q', 'a', 'a b', 'é', 'path', 'a[]', '0', '7', LONG_NAME]

const withoutSwitchedOff = (options) =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== false && value !== undefined))

export function randomJob(random: Random, command: string, format: string, urls: boolean) {
  const sometimes = (chance, value) => (random.chance(chance) ? value : undefined)
  const decodes = command !== 'encode' && command !== 'stringify'
  const edits = ['encode', 'decode', 'show'].includes(command)
  const isTable = format === 'csv' || format === 'tsv'
  const options = edits
    ? { ...randomOptions(random, decodes), display: undefined }
    : { invalid: sometimes(0.4, random.pick(['throw', 'replace', 'keep'])) }
  const settings = { urls }

  if (command === 'show') options.invalid = undefined
  if (decodes) options.times = sometimes(0.2, random.pick([1, 2, 2, 3, 8]))
  const mayBeBinary = !urls && (command === 'encode' || (command === 'decode' && format !== 'json'))
  if (random.chance(0.2))
    options[decodes && random.chance(0.5) ? 'fallbackCharset' : 'charset'] = random.pick(CHARSETS)
  else if (mayBeBinary) options.binary = random.chance(0.15)
  options.maxRecord = sometimes(0.07, random.between(40, 200))
  if (edits && decodes && isTable)
    options[random.pick(['allowFormulas', 'quoteFormulas'])] = random.chance(0.5)
  if (edits && format === 'lines') {
    options.null = random.chance(0.2)
    options[random.pick(decodes ? ['whole'] : ['whole', 'nullInput'])] = random.chance(0.3)
  }
  if (format !== 'lines' && command !== 'stringify') options.allowMissing = random.chance(0.5)
  if (command === 'stringify') options.nested = random.chance(0.6)
  if (decodes && !edits && !urls) options.form = random.chance(0.15)
  if (command === 'show' && random.chance(0.3)) options.plus = true
  if (command === 'parse')
    Object.assign(options, random.pick([{}, { nested: true }, { param: random.pick(PARAMS) }]))
  if (command === 'extract') {
    settings.part = sometimes(0.7, random.some(PARTS, 5))
    settings.param = sometimes(settings.part ? 0.7 : 1, random.some(PARAMS, 3))
    settings.to = sometimes(0.4, 'csv')
    if (settings.to) options.allowFormulas = random.chance(0.3)
  }
  return { options: withoutSwitchedOff(options), settings: withoutSwitchedOff(settings) }
}

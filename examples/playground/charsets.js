import { charset } from '../../dist/charset.js'
import { decode } from '../../dist/index.js'
import { button, element, enter } from './dom.js'
import { hint } from './fault.js'

/** The likeliest charset of escapes that are not UTF-8. */
export const GUESS = 'windows-1252'

const CHARSETS = {
  'utf-8': 'the standard',
  'windows-1252': 'Western, Latin-1',
  'windows-1250': 'Central European',
  'iso-8859-2': 'Central European',
  'windows-1251': 'Cyrillic',
  'koi8-r': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  gbk: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-jp': 'Japanese',
  'iso-2022-jp': 'Japanese',
  'euc-kr': 'Korean',
}

export function listCharsets(select) {
  for (const [value, use] of Object.entries(CHARSETS)) {
    select.append(element('option', { value }, [`${value} (${use})`]))
  }
}

export const charsetOption = (label) => (label === 'utf-8' ? {} : { charset: charset(label) })

/** A stray % may come first and hide this fault, but only bad bytes make `keep` and `replace` differ. */
export const needsCharset = (text, select) =>
  select.value === 'utf-8' && decode(text, { invalid: 'keep' }) !== decode(text, { invalid: 'replace' })

export const offerCharset = (select) =>
  hint(
    `Older sites often write ${GUESS}. If that reads wrongly, try another charset from the list.`,
    button(`Read as ${GUESS}`, () => enter(select, GUESS)),
  )

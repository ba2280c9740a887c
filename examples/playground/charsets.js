import { charset } from '../../dist/charset.js'
import { element } from './dom.js'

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
  // Only a person's own choice sends this event.
  select.addEventListener('change', () => choose(select, { label: select.value }))
}

export const charsetOption = (label) => (label === 'utf-8' ? {} : { charset: charset(label) })

/** For each list whose charset is a guess, the text that it was made for. */
const guessedFor = new Map()

const textBeside = (select) => select.closest('section').querySelector('textarea').value

export const choiceIn = (select) => ({ label: select.value, isGuess: guessedFor.has(select) })

/** A person's choice holds for every text, but a guess only for the one that is in the box now. */
export function choose(select, { label, isGuess }) {
  select.value = label
  if (isGuess) guessedFor.set(select, textBeside(select))
  else guessedFor.delete(select)
}

/** The charset to read the list's text in. */
export function labelIn(select) {
  const isStale = guessedFor.has(select) && guessedFor.get(select) !== textBeside(select)
  if (isStale) choose(select, { label: 'utf-8' })
  return select.value
}

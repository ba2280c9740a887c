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
  // Only a person's own choice sends this event.
  select.addEventListener('change', () => choose(select, { label: select.value }))
}

export const charsetOption = (label) => (label === 'utf-8' ? {} : { charset: charset(label) })

/** A stray % may come first and hide this fault, but only bad bytes make `keep` and `replace` differ. */
const hasBadUtf8 = (text) => decode(text, { invalid: 'keep' }) !== decode(text, { invalid: 'replace' })

/** Whether a text has escapes beyond ASCII, encoded once or more, and they are all sound UTF-8. */
export function looksLikeUtf8(text) {
  const once = text.replace(/%(?:25)+/g, '%')
  return /%[89a-f][\da-f]/i.test(once) && !hasBadUtf8(once)
}

/** A list's charset, and whether the page guessed it. A guess holds only until a text contradicts it. */
export const choiceIn = (select) => ({ label: select.value, isGuess: select.dataset.guess === select.value })

export function choose(select, { label, isGuess }) {
  select.value = label
  select.dataset.guess = isGuess ? label : ''
}

/** The charset to read `text` in. */
export function labelFor(text, select) {
  if (choiceIn(select).isGuess && looksLikeUtf8(text)) choose(select, { label: 'utf-8' })
  return select.value
}

/** Another charset that `text` seems to be in, if there is one, with a notice that offers it. */
export function otherCharset(text, select) {
  const offer = (label, advice) => {
    const accept = () => {
      choose(select, { label, isGuess: label === GUESS })
      enter(select, label)
    }
    return { label, notice: hint(advice, button(`Read as ${label}`, accept)) }
  }
  if (select.value !== 'utf-8') {
    if (looksLikeUtf8(text))
      return offer('utf-8', `This is read as ${select.value}, but it looks like UTF-8.`)
  } else if (hasBadUtf8(text)) {
    return offer(
      GUESS,
      `Older sites often write ${GUESS}. If that reads wrongly, try another charset from the list.`,
    )
  }
}

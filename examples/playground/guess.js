// Which charset a text seems to be in.
import { decode } from '../../dist/index.js'
import { charsetOption, choose } from './charsets.js'
import { announce, button } from './dom.js'
import { hint } from './fault.js'

/** The likeliest charset of escapes that are not UTF-8. */
const GUESS = 'windows-1252'

const BEYOND_ASCII = /%[89a-f][\da-f]/i
/** The start of a UTF-8 character at the end of a text, with any half escape or ellipsis after it. */
const UNFINISHED =
  /%(?:[cd][\da-f]|e[\da-f](?:%[89ab][\da-f])?|f[0-4](?:%[89ab][\da-f]){0,2})(?:%[\da-f]?)?(?:\.\.\.|…)?$/i

/** A stray % may come first and hide this fault, but only bad bytes make `keep` and `replace` differ. */
function hasBadBytes(text, label = 'utf-8') {
  const read = (invalid) => decode(text, { ...charsetOption(label), invalid })
  return read('keep') !== read('replace')
}

/** The text as if it had been encoded only once. */
const innermost = (text) => text.replace(/%(?:25)+/g, '%')

/** Any accented letter of Latin-1 could start a UTF-8 character, so a cut needs some UTF-8 before it. */
function isCutShort(field) {
  const cut = UNFINISHED.exec(field)
  if (!cut) return false
  const before = field.slice(0, cut.index)
  return BEYOND_ASCII.test(before) && !hasBadBytes(before)
}

/** Whether a text has escapes beyond ASCII, encoded once or more, and each field is UTF-8, if perhaps cut short. */
export function looksLikeUtf8(text) {
  const once = innermost(text)
  const fields = once.split(/[?&#"\s]/).filter((field) => BEYOND_ASCII.test(field))
  return fields.length > 0 && fields.every((field) => !hasBadBytes(field) || isCutShort(field))
}

/**
 * A `notice` if `text` reads badly in the list's charset. It may offer another `label`, and `isInner` says that
 * this matters only once the text has been decoded more than once.
 */
export function charsetAdvice(text, select) {
  const offer = (label, advice) => {
    const accept = () => {
      choose(select, { label, isGuess: label === GUESS })
      announce(select)
    }
    const isInner = !BEYOND_ASCII.test(text)
    return { label, isInner, notice: hint(advice, button(`Read as ${label}`, accept)) }
  }
  const chosen = select.value
  const isUtf8 = looksLikeUtf8(text)
  if (isUtf8 && chosen !== 'utf-8')
    return offer('utf-8', `This is read as ${chosen}, but it looks like UTF-8.`)
  if (chosen === GUESS || !hasBadBytes(innermost(text), chosen)) return
  if (isUtf8)
    return { notice: hint('This looks like UTF-8 that was cut short in the middle of a character.') }
  const layers = hasBadBytes(text, chosen)
    ? ''
    : `This seems to be encoded twice or more, and not in ${chosen}. `
  return offer(
    GUESS,
    `${layers}Older sites often write ${GUESS}. If that reads wrongly, try another charset from the list.`,
  )
}

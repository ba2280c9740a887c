import { PercentError } from '../../dist/index.js'
import { element } from './dom.js'
import { reveal } from './text.js'

const CONTEXT = 40

export const FAULTS = {
  STRAY_PERCENT: 'A % lacks its two hex digits. A percent sign is written %25.',
  INVALID_UTF8: 'An escape is not UTF-8. The text may be cut short, or in an older charset.',
  INVALID_CHARSET: 'An escape is not in the chosen charset.',
  LONE_SURROGATE: 'Half of a character, such as an emoji cut in two, cannot be encoded.',
}

/** The PercentError that `attempt` throws, if any. */
export function faultOf(attempt) {
  try {
    attempt()
  } catch (error) {
    if (error instanceof PercentError) return error
    throw error
  }
}

/** Explains `fault`, and marks its place in `text`. */
export function faultBox({ code, message, offset }, text) {
  const end = offset + /^%[0-9a-f]{0,2}|^./is.exec(text.slice(offset, offset + 3))[0].length
  const before = (offset > CONTEXT ? '…' : '') + text.slice(Math.max(0, offset - CONTEXT), offset)
  const after = text.slice(end, end + CONTEXT) + (end + CONTEXT < text.length ? '…' : '')
  // The cut may fall inside a character, whose other half would then look like a second fault.
  const context = (piece) => reveal(piece.replace(/(?<=^…)\p{Cs}|\p{Cs}(?=…$)/gu, ''))
  return element('div', { className: 'error' }, [
    element('p', {}, [FAULTS[code] ?? message]),
    element('samp', {}, [
      ...context(before),
      element('mark', {}, reveal(text.slice(offset, end))),
      ...context(after),
    ]),
    element('code', {}, [`${code} at offset ${offset}`]),
  ])
}

/** Advice, with a button that follows it if there is one. */
export const hint = (text, ...action) => element('p', { className: 'hint' }, [`${text} `, ...action])

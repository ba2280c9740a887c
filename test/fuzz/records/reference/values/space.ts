// White space, in the wide sense that ends a URL in a text.
import { utf8 } from '../../../bytes.ts'

export const HEX = '[\\da-fA-F]'

const BEYOND_ASCII = /[\x80-\xa0\u2000-\u200a“”\u2028\u2029\u202f\u3000-。〈-】〔-〛\ufeff！（），：；？｡-､]/g
const EVERY_UNIT = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit)).join('')
const WIDE = EVERY_UNIT.match(BEYOND_ASCII).map(utf8).join('|')
const inEitherCase = (digit: string) => `[${digit}${digit.toUpperCase()}]`
const WIDE_IN_HEX = EVERY_UNIT.match(BEYOND_ASCII)
  .map((space) => space.charCodeAt(0).toString(16).padStart(4, '0').replace(/[a-f]/g, inEitherCase))
  .join('|')

const CODE = '\\[[\\d;]{0,48}m'
export const COLOUR = `\\x1b${CODE}`
export const JSON_COLOUR = `\\\\+u001[bB]${CODE}`
/** A colour code, or the ESC of another sequence. */
export const ESCAPE = `(?:${COLOUR}|\\x1b(?!${CODE}))`

const RAW = `${COLOUR}|[\\0- <>\\x7f]|${WIDE}`
const IN_JSON = `${JSON_COLOUR}|\\\\+(?:[nrt]|u00(?:[01]${HEX}|20|3[cCeE]|7[fF])|u(?:${WIDE_IN_HEX}))`

/** The source of a pattern. JSON's escapes count only after a quote. */
export const space = (afterQuote: boolean) => (afterQuote ? `${RAW}|${IN_JSON}` : RAW)

export const hasBreak = (text: string) => new RegExp(`"|${RAW}`).test(text)

/** The same text with spaces in place of what a pattern matches, so that every index still holds. */
export const blanked = (text: string, pattern: string) =>
  text.replace(new RegExp(pattern, 'g'), (match) => ' '.repeat(match.length))

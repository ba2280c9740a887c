// The escapes that a server, or the text around a URL, has added.
import { utf8 } from '../../../bytes.ts'
import { HEX } from './space.ts'

const ENTITY = '(?:amp|#38|#038|#x26);'
const pair = (slash: string) => `${slash}u[dD][89abAB]${HEX}{2}${slash}u[dD][c-fC-F]${HEX}{2}`
const MANY = '\\\\+'

/** Each also matches its sign alone, which then stands for itself. */
const ESCAPES = {
  plain: '(?!)',
  server: `\\\\(?:x${HEX}{2}|["\\\\tnrbv])?`,
  haproxy: `#(?:${HEX}{2})?`,
  logfmt: `${pair('\\\\')}|\\\\(?:u${HEX}{4}|x${HEX}{2}|["\\\\/tnrbvf])?`,
  markup: `&(?:${ENTITY})?`,
  afterQuote: `(?:&|${MANY}u0026)(?:${ENTITY})?|\\\\x${HEX}{2}|${pair(MANY)}|${MANY}(?:u${HEX}{4}|["/])?`,
}

export type Spelling = keyof typeof ESCAPES

export const escapesOf = (spelling: Spelling) => new RegExp(ESCAPES[spelling], 'g')

const CONTROLS = { t: '\t', n: '\n', r: '\r', b: '\b', v: '\v', f: '\f' }

/** Half a surrogate pair becomes three bytes that are not UTF-8. */
function bytesOf(text: string): string {
  const unit = text.charCodeAt(0)
  if (text.isWellFormed()) return utf8(text)
  return String.fromCharCode(0xed, 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f))
}

function meaningOf(written: string): string {
  if (/^&|u0026/.test(written)) return '&'
  if (/^\\+$/.test(written)) return '\\'.repeat(Math.ceil(written.length / 2))
  if (written.includes('u')) return bytesOf(unescape(written.replace(/\\+/g, '%')))
  if (/^(#|\\x)../.test(written)) return unescape(`%${written.slice(-2)}`)
  return CONTROLS[written.at(-1)] ?? written.at(-1)
}

export const unspell = (text: string, spelling: Spelling) => text.replace(escapesOf(spelling), meaningOf)

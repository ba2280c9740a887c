// The request line of HTTP, alone or within a line of a log.
import { followsQuote, type Line, startsBefore, withoutPunctuation, wordEnd } from './extent.ts'
import { COLOUR, ESCAPE, JSON_COLOUR } from './space.ts'
import type { Spelling } from './spellings.ts'
import { SCHEME, SLASH } from './url.ts'

/** A URL as it is written in a text. Only a version ends one that has no `wordEnd`. */
export interface Found {
  at: number
  end: number
  wordEnd?: number
  method?: string
  spelling: Spelling
}

export interface Request {
  at: number
  end: number
  target: Found
}

const NINE = '(?:GET|HEAD|POST|PUT|DELETE|CONNECT|OPTIONS|TRACE|PATCH)'
const VERSION = ' HTTP/\\d(?:\\.\\d)?'
const TARGET = `(?:${SLASH}|${SCHEME}:${SLASH}{2})`
const WITH_VERSION = new RegExp(
  `^(${ESCAPE}*)([a-zA-Z][a-zA-Z-]*)( +)([^ ](?:.*[^ ])?) *${VERSION}((?:${COLOUR})*)$`,
  's',
)

/** A text that is `METHOD target HTTP/x`, and stands at `at`. */
export function readRequest(text: string, at = 0, spelling: Spelling = 'plain'): Request | undefined {
  const [, colours, method, gap, target, lastColours] = WITH_VERSION.exec(text) ?? []
  if (!method || (lastColours && !colours)) return undefined
  const isUsual = new RegExp(`^${NINE}$`).test(method) || new RegExp(`^${TARGET}`).test(target)
  if (!isUsual && /[a-z]/.test(method)) return undefined
  if (!isUsual && /[ \t]/.test(target)) return undefined
  const start = at + (colours + method + gap).length
  return { at, end: at + text.length, target: { at: start, end: start + target.length, method, spelling } }
}

/** Up to a closing quote, which ends a word or has only a comma or a semicolon after it. */
const TO_CLOSE = '(?:\\\\.|[^\\\\])*?(?="[,;]?(?:[ \\t\\r\\n]|$))'

export const QUOTED = new RegExp(`(?<=^|[ \\t])"(?<quoted>${TO_CLOSE})"`, 'gs')

/** The next closing quote after the quote at `at`. */
export function closingQuote(line: string, at: number): number | undefined {
  const [text] = new RegExp(`^${TO_CLOSE}`, 's').exec(line.slice(at + 1)) ?? []
  return text === undefined ? undefined : at + 1 + text.length
}

/** The text of each quoted field, and where that text lies. */
export const quotedIn = (line: string) =>
  Array.from(line.matchAll(QUOTED), ({ 1: text, index }) => ({
    text,
    at: index + 1,
    end: index + 1 + text.length,
  }))

/** The end of a quoted field that may be a request with raw quotes in its target. */
export function pastRawQuotes(line: string, at: number, end: number): number {
  const startsRequest = new RegExp(`^${NINE}(?![a-zA-Z-])`).test(line.slice(at))
  if (!startsRequest || /^".\d{3}([ \t]|$)/s.test(line.slice(end))) return end
  const closes = [end]
  while (closes.length <= 16 && closes.at(-1)) closes.push(closingQuote(line, closes.at(-1)))
  return closes.find((close) => close && new RegExp(`${VERSION}$`).test(line.slice(at, close))) ?? end
}

/** A time laid out as `[01/Jan/2026:09:00:00 +0000]` that ends the text, but for one space. */
export const lastTimeOf = (text: string) => /(\[..\/...\/.{19}\])[ \t]$/s.exec(text.slice(-29))?.[1]

/** Such as `[01/Jan/2026:09:00:00.123]`. */
export const isHaproxy = (before: string) => /\[..\/...\/.{13}\....\]./s.test(before)

/** How a server has escaped the quoted field whose text is at `at`. The error log of nginx escapes nothing. */
export function spellingAt(line: string, at: number): Spelling {
  const before = line.slice(0, at - 1)
  if (before.endsWith('request: ')) return 'plain'
  return isHaproxy(before) && !lastTimeOf(before) ? 'haproxy' : 'server'
}

const LOOSE = new RegExp(
  `(?<![A-Z=])(${NINE})((?:[ \\t]|${ESCAPE}|${JSON_COLOUR})+)(?:\\\\*(["']))?(?=${TARGET})`,
  'g',
)

function looseRequest(line: Line, { 0: start, 1: method, 3: quote, index: at }: RegExpExecArray): Request {
  const { text } = line
  const target = at + start.length
  const usual = followsQuote(line, target) ? 'afterQuote' : 'markup'
  const spelling = isHaproxy(text.slice(0, at)) ? 'haproxy' : usual
  // A string of JSON may be a request, though its quotes start no word.
  const string = text[at - 1] === '"' && readRequest(text.slice(at).split(/\\*"/, 1)[0], at, spelling)
  if (string) return string

  const word = wordEnd(line, target)
  const end = withoutPunctuation(line, target, word)
  const rest = text.slice(word)
  const closer = quote && new RegExp(`^\\\\*${quote}`).exec(rest)
  const version = end === word && new RegExp(`^${VERSION}(?![^\\0- "<>\\\\\\x7f-\\xff])`).exec(rest)
  const last = closer || version
  return {
    at,
    end: last ? word + last[0].length : end,
    target: { at: target, end, wordEnd: word, method, spelling },
  }
}

export function findRequest(line: Line): Request | undefined {
  const { text } = line
  const whole = readRequest(text, 0, line.isQuoted ? 'server' : 'plain')
  if (whole) return whole
  for (const { at, end } of quotedIn(text)) {
    const request = readRequest(text.slice(at, pastRawQuotes(text, at, end)), at, spellingAt(text, at))
    if (request) return request
  }
  // In an access log, only the field after the time can be the request.
  const open = text.search(/(?<=^|[ \t])"/)
  const isAccessLog = open > 0 && lastTimeOf(text.slice(0, open))
  const [from, to] = isAccessLog ? [open, closingQuote(text, open) ?? text.length] : [0, text.length]
  const match = [...text.matchAll(LOOSE)].find(({ 2: gap, index }) => {
    const afterQuote = followsQuote(line, index)
    const isWord = startsBefore(line, 0, index, afterQuote)[0] === index
    return index >= from && index < to && isWord && (afterQuote || !gap.includes('\\'))
  })
  return match && looseRequest(line, match)
}

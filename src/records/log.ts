// Server logs: https://www.w3.org/TR/WD-logfile.html and https://httpd.apache.org/docs/2.4/logs.html#combined
import { Buffer } from 'node:buffer'
import { BACKSLASH, HASH, LF, QUOTE, SPACE, TAB } from '../engine/ascii.ts'
import { DIRECTED, FORMAT_LOG } from '../engine/records.ts'
import { moved, remedy, Stop } from './errors.ts'
import {
  bitOf,
  type Convert,
  choiceOf,
  edited,
  fold,
  holdsAny,
  placesOf,
  type Scan,
  type Span,
} from './format.ts'
import { columnOf } from './job.ts'
import { LineFormat } from './lines.ts'

const OPEN_BRACKET = 0x5b
const CLOSE_BRACKET = 0x5d
export const DIRECTIVE = /^#fields(?::|(?=\s))\s*/i
/** The names of the first three quoted fields, where no directive gives any. */
const ALIASES = [['request'], ['referer', 'referrer'], ['agent']]

interface Token extends Span {
  /** It stands between tabs, so it needs no quotes or escapes. */
  tabbed: boolean
}

export class LogFormat extends LineFormat {
  override readonly separators = '\t\r\n'
  override readonly special = ' "\\'
  /** The bits of the chosen fields, by column and by alias. */
  private columns = new Map<number, number>()
  private aliases = [0, 0, 0]
  private names: string[] | undefined

  constructor(private readonly fields: readonly string[]) {
    super()
    this.choose()
  }

  private choose(): void {
    const { names } = this
    this.columns = new Map()
    this.aliases = [0, 0, 0]
    for (const [field, name] of this.fields.entries()) {
      const column = columnOf(name)
      for (const place of column === undefined ? placesOf(name, names ?? []) : [column]) {
        this.columns.set(place, (this.columns.get(place) ?? 0) | bitOf(field))
      }
      const alias = names ? -1 : ALIASES.findIndex((spellings) => spellings.includes(fold(name)))
      if (alias >= 0) this.aliases[alias] |= bitOf(field)
    }
    const choice = choiceOf(this.columns, this.aliases)
    const marks = `\t\n"\\[]${this.columns.size > 0 ? ' ' : ''}`
    this.finding = choice && { format: FORMAT_LOG, traits: names ? DIRECTED : 0, separator: 0, marks, choice }
  }

  protected override scanLine(bytes: Buffer, start: number, end: number, scan: Scan): void {
    // `cat` leaves the byte order mark of each file in place.
    const first =
      bytes[start] === 0xef && bytes.toString('utf8', start, start + 3) === '\ufeff' ? start + 3 : start
    scan.isBlank = start === end || bytes[first] === HASH
    if (scan.isBlank) {
      this.readComment(bytes.toString('utf8', first, end))
      return
    }
    const [request, referer, agent] = this.aliases
    let quotedFields = 0
    let hasTime = false
    const tokens = this.split(bytes, start, end)
    for (const [column, token] of tokens.entries()) {
      let bits = this.columns.get(column) ?? 0
      hasTime ||= quotedFields === 0 && isBracketed(bytes, token)
      // Apache writes an empty user name as "", just before the time.
      const isUser = !hasTime && token.start === token.end && isBracketed(bytes, tokens[column + 1] ?? token)
      if (token.quoted && !isUser) {
        // Once a line has had the right shape, one without it is a stray line and not another format.
        if (!hasTime && referer | agent && !(this.found & (referer | agent)))
          throw notCombined(token.start - 1)
        bits |= (hasTime ? this.aliases : [request]).at(quotedFields++) ?? 0
      }
      this.found |= bits
      if (bits) scan.spans.push(token)
    }
  }

  private readComment(comment: string): void {
    if (!DIRECTIVE.test(comment)) return
    const list = comment.replace(DIRECTIVE, '').trim()
    const names = list.split(list.includes('\t') ? '\t' : / +/)
    if (names.join('\t') === this.names?.join('\t')) return
    this.names = names
    this.choose()
  }

  private split(bytes: Buffer, start: number, end: number): Token[] {
    const line = bytes.subarray(0, end)
    const hasAliases = this.aliases.some(Boolean)
    // A combined log stays one when a format adds a field after a tab, or a client sends a tab.
    const isCombined = hasAliases && line[line.indexOf(QUOTE, start) - 1] === SPACE
    if (line.includes(TAB, start) && !isCombined)
      return splitAt(TAB, line, start).map((token) => (hasAliases ? unquoted(line, token) : token))
    // IIS quotes nothing, and a client can start a value with a quote or a bracket.
    const words = this.names && splitAt(SPACE, line, start).filter((token) => token.start < token.end)
    return words && words.length === this.names?.length
      ? words.map((token) => unquoted(line, token))
      : splitAtSpaces(line, start)
  }

  override rewrite(bytes: Buffer, span: Span, convert: Convert): Buffer | undefined {
    const { start, end, quoted, tabbed } = span as Token
    const value = bytes.subarray(start, end)
    let result: Buffer
    try {
      result = tabbed && !quoted ? convert(value) : convertAroundEscapes(value, convert)
    } catch (error) {
      throw moved(error, (offset) => start + offset)
    }
    if (result.equals(value)) return undefined
    if (quoted) return result

    const wouldBeComment = result[0] === HASH && (start === 0 || bytes[start - 1] === LF)
    if (tabbed) return wouldBeComment ? edited(result, (text) => `%23${text.slice(1)}`) : result
    const opensBracket = result[0] === OPEN_BRACKET
    const holdsTogether = isBracketed(bytes, span)
      ? !result.includes('] ')
      : !result.includes(SPACE) &&
        result[0] !== QUOTE &&
        !wouldBeComment &&
        (!opensBracket || result.at(-1) === CLOSE_BRACKET)
    return holdsTogether
      ? result
      : edited(result, (text) => `"${text.replace(/\\.|["\\]/gs, (found) => found.padStart(2, '\\'))}"`)
  }
}

function notCombined(offset: number): Stop {
  const reason = 'No [time] precedes the request, so this log has no known referer or agent'
  return new Stop('UNKNOWN_FIELD', reason, offset, [remedy('log', 'N', "with the field's number")])
}

const isGap = (byte: number) => byte === SPACE || byte === TAB

function isBracketed(bytes: Buffer, { start, end, quoted }: Span): boolean {
  return !quoted && end > start && bytes[start] === OPEN_BRACKET && bytes[end - 1] === CLOSE_BRACKET
}

function unquoted(line: Buffer, token: Token): Token {
  const { start, end } = token
  const isQuoted = end - start > 1 && line[start] === QUOTE && line[end - 1] === QUOTE
  return isQuoted ? { ...token, start: start + 1, end: end - 1, quoted: true } : token
}

function splitAt(separator: number, line: Buffer, start: number): Token[] {
  const tokens: Token[] = []
  for (let at = start; at <= line.length; at++) {
    if (at < line.length && line[at] !== separator) continue
    tokens.push({ start, end: at, quoted: false, tabbed: separator === TAB })
    start = at + 1
  }
  return tokens
}

/** A quote or a bracket encloses a field only if its partner ends a word. */
function splitAtSpaces(line: Buffer, at: number): Token[] {
  const tokens: Token[] = []
  // A search that has failed once would fail again, so a line takes linear time.
  const unclosed = new Set<number>()
  for (; at < line.length; at++) {
    const first = line[at]
    if (isGap(first)) continue
    let close = -1
    if ((first === QUOTE || first === OPEN_BRACKET) && !unclosed.has(first)) {
      close = closingOf(line, at)
      if (close < 0) unclosed.add(first)
    }
    let end = close < 0 ? at : close + 1
    while (end < line.length && !isGap(line[end])) end++
    const quoted = close >= 0 && first === QUOTE
    tokens.push({ start: quoted ? at + 1 : at, end: quoted ? close : end, quoted, tabbed: false })
    at = end
  }
  return tokens
}

function closingOf(line: Buffer, open: number): number {
  const closer = line[open] === QUOTE ? QUOTE : CLOSE_BRACKET
  for (let at = open + 1; at < line.length; at++) {
    if (line[at] === BACKSLASH && closer === QUOTE) at++
    else if (line[at] === closer && (at + 1 === line.length || isGap(line[at + 1]))) return at
  }
  return -1
}

/** Raw quotes and backslashes stay as written, and decoded ones gain a backslash. */
function convertAroundEscapes(value: Buffer, convert: Convert): Buffer {
  let text = ''
  let isEscaping = false
  for (let from = 0, to = 0; from < value.length; from = to) {
    while (to < value.length && value[to] !== QUOTE && value[to] !== BACKSLASH) to++
    if (to === from) {
      isEscaping = !isEscaping && value[to] === BACKSLASH
      text += String.fromCharCode(value[to++])
      continue
    }
    let part: Buffer
    try {
      part = convert(value.subarray(from, to))
    } catch (error) {
      throw moved(error, (offset) => from + offset)
    }
    // After a lone backslash, the one that is added would be taken for its partner.
    if (isEscaping && holdsAny(part.subarray(0, 1), '"\\')) text += '\\'
    text += part.toString('latin1').replaceAll('\\', '\\\\').replaceAll('"', '\\"')
    isEscaping = false
  }
  return Buffer.from(text, 'latin1')
}

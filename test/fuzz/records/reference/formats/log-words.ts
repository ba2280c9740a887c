// The fields of a log's line, and the names that they go by.
import {
  closingQuote,
  findRequest,
  isHaproxy,
  lastTimeOf,
  pastRawQuotes,
  QUOTED,
  quotedIn,
  spellingAt,
} from '../values/request.ts'
import { ESCAPE } from '../values/space.ts'
import type { Spelling } from '../values/spellings.ts'

/** A field's `text` starts at `at`. It leaves out quotes, but not brackets. A `loose` one is a request among other text. */
export interface Word {
  text: string
  at: number
  kind: 'bare' | 'bracketed' | 'quoted' | 'tabbed' | 'loose'
  spelling: Spelling
}

/** What a name finds in a line whose layout stops the run. */
export const MISFIT = Symbol()

const ALIASES = {
  time: ['ts'],
  status: ['sc-status', 'status_code'],
  referer: ['cs(referer)'],
  agent: ['cs(user-agent)', 'user_agent'],
}

/** Its closing bracket ends a word. That of `[::1]:80` closes within the first word, and encloses no field. */
const BRACKETED = /(?<bracketed>\[(?![^\] \t]*\][^ \t\r]).*?\])(?=[ \t\r]|$)/
const FIELD = new RegExp(`(?:${QUOTED.source}|${BRACKETED.source}|[^ \\t])[^ \\t]*`, 'gs')
const WORD = /"(?<quoted>[^ \t]*)"(?![^ \t])|[^ \t]+/g

const quotedWord = (line: string, at: number, end: number, spelling: Spelling): Word => ({
  text: line.slice(at, end),
  at,
  kind: 'quoted',
  spelling,
})

function wordOf(
  { 0: text, index: at, groups, input }: RegExpMatchArray,
  end = at + 1 + groups.quoted?.length,
): Word {
  if (groups.quoted === undefined)
    return { text, at, kind: /^\[.*\]$/s.test(text) ? 'bracketed' : 'bare', spelling: 'plain' }
  return quotedWord(input, at + 1, end, isHaproxy(input.slice(0, at)) ? 'haproxy' : 'server')
}

function* fieldsOf(line: string): Generator<Word> {
  const pattern = new RegExp(FIELD)
  for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
    const { quoted } = match.groups
    const at = match.index + 1
    const end = quoted === undefined ? undefined : pastRawQuotes(line, at, at + quoted.length)
    if (end) pattern.lastIndex = end + line.slice(end).search(/[ \t]|$/)
    yield wordOf(match, end)
  }
}

/** `directive` holds the names of the last `#Fields` line, in lower case. */
export function columnsOf(line: string, directive?: string[]): Word[] {
  const tab = line.indexOf('\t')
  if (tab >= 0 && !quotedIn(line).some(({ at, end }) => at <= tab && tab < end))
    return Array.from(line.matchAll(/(?<=^|\t)[^\t]*/g), ({ 0: text, index: at }) => ({
      text,
      at,
      kind: 'tabbed',
      spelling: 'plain',
    }))
  const words = [...line.matchAll(WORD)]
  return words.length === directive?.length ? words.map((word) => wordOf(word)) : [...fieldsOf(line)]
}

/** A visitor can put brackets in the user's name, which comes before the time. */
function timeOf(line: string, request?: Word): Word | undefined {
  const usual = request && line[request.at - 1] === '"' && lastTimeOf(line.slice(0, request.at - 1))
  if (usual) return { text: usual, at: request.at - 2 - usual.length, kind: 'bracketed', spelling: 'plain' }
  const first = [...line.matchAll(FIELD)].find(({ groups }) => /^\[\d.*:/s.test(groups.bracketed ?? ''))
  return first && { text: first.groups.bracketed, at: first.index, kind: 'bracketed', spelling: 'plain' }
}

/** In quotes a request takes all of them, even if the server has cut it short. */
function requestOf(line: string): Word | undefined {
  const { at, end, target } = findRequest({ text: line }) ?? {}
  if (!target) return undefined
  if (!/(^|[ \t])"$/.test(line.slice(0, at)))
    return {
      text: line.slice(at, end),
      at,
      kind: 'loose',
      spelling: target.spelling === 'afterQuote' ? 'afterQuote' : 'plain',
    }
  if (target.wordEnd)
    return quotedWord(line, at, closingQuote(line, at - 1) ?? line.length, spellingAt(line, at))
  return quotedWord(line, at, end, target.spelling === 'afterQuote' ? 'server' : target.spelling)
}

function malformedRequestOf(line: string): Word | undefined {
  const field = quotedIn(line).find(({ at }) => /.\]."$/s.test(line.slice(0, at)))
  return field && quotedWord(line, field.at, field.end, spellingAt(line, field.at))
}

const NUMBER = '(?:\\d+|-|"(?:\\d+|-)")'
const BEFORE_STATUS = `^[ \\t]+(?![ \\t])${ESCAPE}*(?!\\x1b)`

/** The status, the referer or the agent of `"request" status size "referer" "agent"`. The request ends at `from`. */
function afterRequest(name: string, line: string, from: number): Word | typeof MISFIT | undefined {
  const rest = line.slice(from)
  // After a comma, the request stands in a sentence, as in an error log.
  if (!new RegExp(`${BEFORE_STATUS}.`, 's').test(rest)) return undefined
  if (name === 'status') {
    const [all, status] = new RegExp(`${BEFORE_STATUS}(${NUMBER})(?![^ \\t\\x1b])`).exec(rest) ?? []
    if (!status) return MISFIT
    const end = from + all.length
    if (status[0] === '"') return quotedWord(line, end - status.length + 1, end - 1, 'plain')
    return { text: status, at: end - status.length, kind: 'bare', spelling: 'plain' }
  }
  const [numbers] = new RegExp(`${BEFORE_STATUS}${NUMBER}[ \\t]+${NUMBER}(?![^ \\t])`).exec(rest) ?? []
  if (!numbers) return quotedIn(rest).length > 0 ? MISFIT : undefined
  const referer = quotedAfter(line, from + numbers.length)
  if (name === 'referer' || typeof referer !== 'object') return referer
  return quotedAfter(line, referer.at + referer.text.length + Number(referer.kind === 'quoted'))
}

/** The next field, which must be in quotes or a `-`. */
function quotedAfter(line: string, from: number): Word | typeof MISFIT | undefined {
  const rest = line.slice(from)
  const next = rest.search(/[^ \t]|$/)
  if (/^[ \t]*-(?![^ \t])/.test(rest)) return { text: '-', at: from + next, kind: 'bare', spelling: 'plain' }
  const [field] = quotedIn(rest)
  return (
    field && (field.at === next + 1 ? quotedWord(line, from + field.at, from + field.end, 'server') : MISFIT)
  )
}

/** The field that one of the five names stands for. */
function byLayout(name: string, line: string) {
  const sound = requestOf(line)
  const request = sound ?? malformedRequestOf(line)
  if (name === 'time') return timeOf(line, request)
  if (!request || name === 'request') return request
  if (!['status', 'referer', 'agent'].includes(name)) return undefined
  const word = afterRequest(name, line, request.at + request.text.length + Number(request.kind === 'quoted'))
  // Only a sound request in quotes promises the rest. Any other line just lacks the field.
  return word === MISFIT && sound?.kind !== 'quoted' ? undefined : word
}

export function find(name: string, line: string, directive?: string[]): Word | typeof MISFIT | undefined {
  if (/^\d+$/.test(name)) return columnsOf(line, directive)[Number(name) - 1]
  if (!directive) return byLayout(name, line)
  const columns = [name.toLowerCase(), ...(ALIASES[name] ?? [])].map((one) => directive.indexOf(one))
  return columnsOf(line, directive)[columns.find((index) => index >= 0)]
}

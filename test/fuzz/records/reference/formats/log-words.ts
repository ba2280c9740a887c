// The fields of a log's line, and the names that they go by.
import { lastTimeOf, openRequest, QUOTED, quotedIn, readRequest } from '../values/request.ts'

/** A field's `text` starts at `at`. It leaves out quotes, but not brackets. */
export interface Word {
  text: string
  at: number
  kind: 'bare' | 'bracketed' | 'quoted' | 'tabbed'
  /** Its value, if its kind does not tell how to read it. */
  value?: string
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

function wordOf({ 0: text, index: at, groups }: RegExpMatchArray): Word {
  if (groups.quoted !== undefined) return { text: groups.quoted, at: at + 1, kind: 'quoted' }
  return { text, at, kind: /^\[.*\]$/s.test(text) ? 'bracketed' : 'bare' }
}

/** `directive` holds the names of the last `#Fields` line, in lower case. */
export function columnsOf(line: string, directive?: string[]): Word[] {
  const tab = line.indexOf('\t')
  if (tab >= 0 && !quotedIn(line).some(({ at, end }) => at <= tab && tab < end))
    return Array.from(line.matchAll(/(?<=^|\t)[^\t]*/g), ({ 0: text, index: at }) => ({
      text,
      at,
      kind: 'tabbed',
    }))
  const words = [...line.matchAll(WORD)]
  return (words.length === directive?.length ? words : [...line.matchAll(FIELD)]).map(wordOf)
}

/** A visitor can put brackets in the user's name, which comes before the time. */
function timeOf(line: string, request): Word | undefined {
  const usual = request && lastTimeOf(line.slice(0, request.at - 1))
  if (usual) return { text: usual, at: request.at - 2 - usual.length, kind: 'bracketed' }
  const first = [...line.matchAll(FIELD)].find(({ groups }) => groups.bracketed)
  return first && { text: first.groups.bracketed, at: first.index, kind: 'bracketed' }
}

const isNumber = (word?: Word) => /^(\d+|-)$/.test(word?.text ?? '')

/** The status, the referer or the agent of `"request" status size "referer" "agent"`. `rest` follows the request. */
function afterRequest(name: string, rest: string) {
  // After a comma, the request stands in a sentence, as in an error log.
  const [status, size] = /^[ \t]/.test(rest) ? Array.from(rest.matchAll(WORD), wordOf) : []
  if (!status) return undefined
  if (name === 'status') return isNumber(status) ? status : MISFIT
  if (!isNumber(status) || !isNumber(size)) return quotedIn(rest).length > 0 ? MISFIT : undefined

  const [referer, agent] = quotedIn(rest).filter(({ at }) => at > size.at)
  const follows = (word, last) => /^"?[ \t]+"$/.test(rest.slice(last.at + last.text.length, word.at))
  if (referer && !follows(referer, size)) return MISFIT
  if (name === 'referer') return referer && { ...referer, kind: 'quoted' }
  return agent && (follows(agent, referer) ? { ...agent, kind: 'quoted' } : MISFIT)
}

/** The field that one of the five names stands for. */
function byLayout(name: string, line: string) {
  const quoted = quotedIn(line)
  const sound = quoted.find(({ text }) => readRequest(text))
  // Apache writes an empty user's name as "", just before the time.
  const hasEmptyUser = quoted.length > 0 && /^"[ \t]*\[/.test(line.slice(quoted[0].at))
  const request = sound ?? quoted[Number(hasEmptyUser && quoted[0].text === '')]
  if (name === 'time') return timeOf(line, request)
  if (!request) return undefined
  if (name === 'request') return { ...request, kind: 'quoted', value: openRequest(line, request) }
  if (!['status', 'referer', 'agent'].includes(name)) return undefined
  const word = afterRequest(name, line.slice(request.end + 1))
  // A line without a request, such as one of an error log, just lacks the field.
  if (word === MISFIT) return sound && MISFIT
  return word && { ...word, at: request.end + 1 + word.at }
}

export function find(name: string, line: string, directive?: string[]): Word | typeof MISFIT | undefined {
  if (/^\d+$/.test(name)) return columnsOf(line, directive)[Number(name) - 1]
  if (!directive) return byLayout(name, line)
  const columns = [name.toLowerCase(), ...(ALIASES[name] ?? [])].map((one) => directive.indexOf(one))
  return columnsOf(line, directive)[columns.find((index) => index >= 0)]
}

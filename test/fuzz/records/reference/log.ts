// A server's log.
import { type Entry, limited, linesOf, Unspecified } from './model.ts'
import { readRequest } from './query.ts'
import { escapeBytes } from './values.ts'

const ALIASES = {
  time: ['ts'],
  status: ['sc-status', 'status_code'],
  referer: ['cs(referer)'],
  agent: ['cs(user-agent)', 'user_agent'],
}

const QUOTED = /"(?:\\.|[^\\])*?"(?=[,;]?(?:[ \t]|$))/sy
const BRACKETED = /\[[^\]]*\](?=[ \t]|$)/y
const WORD = /[^ \t]+/y

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at
  return pattern.exec(text)?.[0]
}

function betweenSpaces(line: string) {
  const words = []
  for (let at = 0; at < line.length; at++) {
    const quoted = matchAt(QUOTED, line, at)
    const bracketed = matchAt(BRACKETED, line, at)
    const written = quoted ?? bracketed ?? matchAt(WORD, line, at)
    if (written) words.push({ at, written, isQuoted: Boolean(quoted), isBracketed: Boolean(bracketed) })
    at += written?.length ?? 0
  }
  return words
}

function split(line: string, directive: string[] | undefined) {
  const words = betweenSpaces(line)
  const tab = line.indexOf('\t')
  const holdsTab = ({ at, written, isQuoted }) => isQuoted && at < tab && tab < at + written.length
  const each = (pattern, more) =>
    Array.from(line.matchAll(pattern), (match) => ({ at: match.index, written: match[0], ...more }))
  if (tab >= 0 && !words.some(holdsTab)) return each(/(?<=^|\t)[^\t]*/g, { isTabbed: true })
  const plain = each(/[^ ]+/g, {}).map((word) => ({ ...word, isQuoted: /^".*"$/s.test(word.written) }))
  const isWhole = ({ written }) => !written.includes(' ')
  return plain.length === directive?.length && !words.every(isWhole) ? plain : words
}

const inside = ({ written, isQuoted, isBracketed }) =>
  isQuoted || isBracketed ? written.slice(1, -1) : written

const hasOddBracket = ({ written, isBracketed }) =>
  isBracketed ? written.includes('"') : /^\[(?![:\d]+\]:\d+$)/.test(written)

const isEmptyUser = (word, next) => word.written === '""' && next?.isBracketed

/** The field that one of the five names stands for. A layout that stops the run is a 'misfit', and one that may is 'open'. */
function byLayout(name: string, words) {
  if (name === 'time') return words.find((word) => word.isBracketed)
  const quoted = words.filter((word, i) => word.isQuoted && !isEmptyUser(word, words[i + 1]))
  const request = quoted.find((word) => readRequest(inside(word)))
  const [first, status, size, referer, agent] = words.slice(words.indexOf(request ?? quoted[0]))
  if (quoted.length === 0) return undefined
  if (name === 'request') return first
  if (name === 'status') return status
  if (name !== 'referer' && name !== 'agent') return undefined
  const isNumber = (word) => /^(\d+|-)$/.test(word?.written)
  const hasNumbers = isNumber(status) && isNumber(size)
  if (hasNumbers && referer?.isQuoted && agent?.isQuoted) return name === 'referer' ? referer : agent
  const later = quoted.filter((word) => word.at > first.at)
  if (later.length === 0) return undefined
  return request && hasNumbers && later.length > 1 && !referer.isQuoted ? 'misfit' : 'open'
}

function find(name: string, line: string, directive: string[] | undefined) {
  if (/^\d+$/.test(name)) return split(line, directive)[Number(name) - 1]
  if (!directive) return byLayout(name, betweenSpaces(line))
  const column = [name.toLowerCase(), ...(ALIASES[name] ?? [])].map((one) => directive.indexOf(one))
  return split(line, directive)[column.find((index) => index >= 0)]
}

const SERVER_ESCAPE = /(\\x[\da-fA-F]{2}|\\["\\])/g

const undo = (written: string) =>
  written[1] === 'x' ? String.fromCharCode(Number.parseInt(written.slice(2), 16)) : written[1]

function edit(word, at: number, job, convert): string {
  const { written, isQuoted, isTabbed } = word
  const text = isQuoted ? inside(word) : written
  const result = convert(text, '\t\r\n', text.includes('\\') ? undefined : at + Number(isQuoted ?? false))
  if (result === text) return written
  const makesComment = word.at === 0 && /^(\xef\xbb\xbf)?#/.test(result)
  if (isTabbed) return makesComment ? result.replace(/^.*?#/s, (start) => escapeBytes(start)) : result

  const parts = text.split(SERVER_ESCAPE)
  const isLoose = (part, i) => i % 2 === 0 && /["\\]/.test(part)
  if (parts.some(isLoose) || (parts.length > 1 && (!isQuoted || job.charset || job.fallbackCharset)))
    throw new Unspecified()
  const escaped = parts
    .map((part, i) => (i % 2 ? part : convert(part, '\t\r\n').replace(/["\\]/g, '\\$&')))
    .join('')
  const isOneField = escaped[0] === '[' ? /^\[[^\]]*\]$/.test(escaped) : !escaped.includes(' ')
  return isQuoted || makesComment || !isOneField ? `"${escaped}"` : escaped
}

function fieldOf(word, names: string[], lineStart: number, job) {
  const at = lineStart + word.at
  function read() {
    const text = inside(word)
    return text === '-' ? null : word.isQuoted ? text.replace(SERVER_ESCAPE, undo) : text
  }
  return { at, end: at + word.written.length, names, read, edit: (convert) => edit(word, at, job, convert) }
}

export function* readLog(input: string, start: number, job): Generator<Entry> {
  let directive: string[] | undefined
  for (const { text, at, end } of linesOf(input, start)) {
    const names = /^(?:\xef\xbb\xbf)?#fields[: \t](.*)/is.exec(text)?.[1]
    if (names !== undefined) directive = names.toLowerCase().match(/[^ \t]+/g) ?? []
    if (/^(\xef\xbb\xbf)?#|^$/.test(text)) {
      yield limited({ at, end }, text.length, job)
      continue
    }
    const found = job.names.map((name) => find(name, text, directive))
    const words = found.filter(
      (word, i) => word?.written !== undefined && found.findIndex((other) => other?.at === word.at) === i,
    )
    const namesOf = (word) => job.names.filter((_, i) => found[i]?.at === word.at)
    const fields = words.map((word) => fieldOf(word, namesOf(word), at, job)).sort((a, b) => a.at - b.at)
    const fault = found.includes('misfit') ? 'UNKNOWN_FIELD' : undefined
    yield limited(
      {
        at,
        end,
        fields,
        fault,
        isUnspecified: found.includes('open') || betweenSpaces(text).some(hasOddBracket),
      },
      text.length,
      job,
    )
  }
}

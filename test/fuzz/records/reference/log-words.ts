// The fields of a log's line, and the names that they go by.
import { Unspecified } from './model.ts'
import { isUsualTime, readRequest } from './query.ts'

/** What a name finds in a line whose layout stops the run. */
export const MISFIT = Symbol()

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
    // The error log of nginx escapes nothing.
    const isRaw = line.endsWith('request: ', at)
    const isListed = Boolean(quoted) && /[,;]/.test(line.charAt(at + quoted.length))
    if (written)
      words.push({ at, written, isRaw, isListed, isQuoted: Boolean(quoted), isBracketed: Boolean(bracketed) })
    at += written?.length ?? 0
  }
  return words
}

function split(line: string, words, directive: string[] | undefined) {
  const tab = line.indexOf('\t')
  const holdsTab = ({ at, written, isQuoted }) => isQuoted && at < tab && tab < at + written.length
  const each = (pattern, more) =>
    Array.from(line.matchAll(pattern), (match) => ({ at: match.index, written: match[0], ...more }))
  if (tab >= 0 && !words.some(holdsTab)) return each(/(?<=^|\t)[^\t]*/g, { isTabbed: true })
  const plain = each(/[^ \t]+/g, {}).map((word) => ({ ...word, isQuoted: /^".*"$/s.test(word.written) }))
  const isWhole = ({ written }) => !/[ \t]/.test(written)
  return plain.length === directive?.length && !words.every(isWhole) ? plain : words
}

export const inside = ({ written, isQuoted, isBracketed }) =>
  isQuoted || isBracketed ? written.slice(1, -1) : written

/** Where a field ends is left open if its quotes or brackets do not pair up. */
function isOdd({ written, isQuoted, isBracketed }): boolean {
  if (isQuoted) return written.slice(1, -1).replace(/\\./gs, '').includes('"')
  if (isBracketed) return /.["[]/s.test(written)
  return /^"|^\[(?![:\d]+\]:\d+$)|\[\d\d\//.test(written)
}

const isEmptyUser = (word, next) => word.written === '""' && next?.isBracketed

const isNumber = (word) => word && !word.isBracketed && /^(\d+|-)$/.test(inside(word))

/** The field that one of the five names stands for. */
function byLayout(name: string, words) {
  const quoted = words.filter((word, i) => word.isQuoted && !isEmptyUser(word, words[i + 1]))
  const request = quoted.find((word) => readRequest(inside(word)))
  const place = words.indexOf(request ?? quoted[0])
  // A visitor can put brackets in the user's name, which comes before the time.
  if (name === 'time')
    return isUsualTime(words[place - 1]?.written) ? words[place - 1] : words.find((word) => word.isBracketed)
  if (place < 0) return undefined
  const [first, status, size, referer, agent] = words.slice(place)
  // Other lines, such as those of an error log, just lack the field.
  const otherwise = request && status && !request.isListed ? MISFIT : undefined
  if (name === 'request') return first
  if (name === 'status') return isNumber(status) && !first.isListed ? status : otherwise
  if (name !== 'referer' && name !== 'agent') return undefined
  if (quoted.at(-1) === first) return undefined
  const isCombined = isNumber(status) && isNumber(size) && referer?.isQuoted
  if (isCombined && agent?.isQuoted) return name === 'referer' ? referer : agent
  if (isCombined || status.isQuoted || size?.isQuoted) throw new Unspecified()
  return otherwise
}

/** `directive` holds the names of the last `#Fields` line, in lower case. */
export function find(name: string, line: string, directive: string[] | undefined) {
  const words = betweenSpaces(line)
  if (words.some(isOdd)) throw new Unspecified()
  if (/^\d+$/.test(name)) return split(line, words, directive)[Number(name) - 1]
  if (!directive) return byLayout(name, words)
  const columns = [name.toLowerCase(), ...(ALIASES[name] ?? [])].map((one) => directive.indexOf(one))
  return split(line, words, directive)[columns.find((index) => index >= 0)]
}

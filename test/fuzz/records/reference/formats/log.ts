// A server's log.
import { type Convert, type Entry, type Field, limited, linesOf } from '../model.ts'
import { escapeBytes } from '../values/convert.ts'
import { unspell } from '../values/spellings.ts'
import { columnsOf, find, MISFIT, type Word } from './log-words.ts'

const SEPARATORS = '\t\r\n'
const COMMENT = /^(\xef\xbb\xbf)?#/
const DIRECTIVE = /^\ufeff?#fields[:\s]\s*(.*?)\s*$/is

function open({ text, kind, spelling }: Word): string | null {
  if (text === '-') return null
  return kind === 'bracketed' ? text.slice(1, -1) : unspell(text, spelling)
}

/** Raw quotes and HAProxy's own escapes stay. */
function convertForHaproxy(text: string, convert: Convert): string {
  const marks = text.match(/["#]/g) ?? []
  return convert
    .around(text.split(/["#]/), SEPARATORS, marks)
    .map(
      (result, i) =>
        result.replace(/["#]|[^ -\xff]/g, (byte) => escapeBytes(byte).replace('%', '#')) + (marks[i] ?? ''),
    )
    .join('')
}

/** Raw quotes and backslashes stay, and decoded ones gain a backslash. A lone one before such a pair is doubled. */
function convertEscaped(text: string, at: number, convert: Convert): string {
  const raw = /\\["\\]|["\\]/g
  const marks = text.match(raw) ?? []
  const results =
    marks.length > 0 ? convert.around(text.split(raw), SEPARATORS, marks) : [convert(text, SEPARATORS, at)]
  return results
    .map((result) => result.replace(/["\\]/g, '\\$&'))
    .reduce(
      (all, next, i) => all + (marks[i - 1] === '\\' && next[0] === '\\' ? '\\\\' : marks[i - 1]) + next,
    )
}

function isOneField(result: string, kind: Word['kind']): boolean {
  const closesInFirstWord = /^\[[^\] ]*\][^ \r]/.test(result)
  if (kind === 'bracketed') return !result.includes(closesInFirstWord ? ' ' : '] ')
  return !/ |^"|^\[(?!.*\]$)/s.test(result)
}

function rewrite({ text, kind, at, spelling }: Word, lineStart: number, convert: Convert, job): string {
  if (job.urls || kind === 'loose') return convert.urls(text, SEPARATORS, spelling !== 'plain')
  if (spelling === 'haproxy') return convertForHaproxy(text, convert)
  const start = lineStart + at
  const result = kind === 'tabbed' ? convert(text, SEPARATORS, start) : convertEscaped(text, start, convert)
  if (result === text || kind === 'quoted') return result
  const makesComment = at === 0 && COMMENT.test(result)
  if (kind === 'tabbed') return makesComment ? result.replace(COMMENT, escapeBytes) : result
  if (isOneField(result, kind) && !makesComment) return result
  return `"${result.replace(/\\.|["\\]/gs, (mark) => mark.padStart(2, '\\'))}"`
}

const KNOWN = {
  'cs-uri-query': 'form',
  request: 'request',
  referer: 'referer',
  'cs(referer)': 'referer',
  uri: 'target',
  'cs-uri': 'target',
  'cs-uri-stem': 'target',
}
const TWICE_IN_CLOUDFRONT = ['cs-uri-stem', 'cs-uri-query', 'referer', 'cs(referer)']

function traitsOf(chosen: string, directive: string[] = []) {
  const name = directive[Number(chosen) - 1] ?? chosen
  const isTwice = directive.includes('x-edge-location') && TWICE_IN_CLOUDFRONT.includes(name)
  return { known: KNOWN[name], times: isTwice ? 2 : 1 }
}

function recordOf({ text, at, end }, directive: string[] | undefined, job): Entry {
  const fieldOf = (word: Word, names: string[]): Field => ({
    at: at + word.at,
    end: at + word.at + word.text.length,
    names,
    ...traitsOf(names[0], directive),
    read: () => open(word),
    rewrite: (convert) => (open(word) === null ? word.text : rewrite(word, at, convert, job)),
  })
  const fields = []
  // Where a numbered field holds a named one, the numbered one comes first.
  for (const name of job.names.toSorted()) {
    const word = find(name, text, directive)
    if (word === MISFIT) return { at, end, fault: 'UNKNOWN_FIELD' }
    if (word) fields.push(fieldOf(word, [name]))
  }
  const columns = columnsOf(text, directive).map((word) => fieldOf(word, []))
  return { at, end, columns, fields: fields.sort((a, b) => a.at - b.at || b.end - a.end) }
}

export function* readLog(input: string, start: number, job): Generator<Entry> {
  let directive: string[] | undefined
  for (const line of linesOf(input, start)) {
    const { text, at, end } = line
    const names = DIRECTIVE.exec(Buffer.from(text, 'latin1').toString())?.[1].toLowerCase()
    directive = names?.split(names.includes('\t') ? '\t' : / +/) ?? directive
    const isRecord = !COMMENT.test(text) && /[^ ]/.test(text)
    yield limited(isRecord ? recordOf(line, directive, job) : { at, end }, text.length, job)
  }
}

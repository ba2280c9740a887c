// A server's log.
import { find, inside, MISFIT } from './log-words.ts'
import { type Entry, limited, linesOf, Unspecified } from './model.ts'
import { escapeBytes, SERVER_ESCAPE, withoutServerEscapes } from './values.ts'

function edit(word, at: number, job, convert): string {
  const { written, isQuoted, isTabbed } = word
  const text = isQuoted ? inside(word) : written
  if (text.includes('\\') && (job.charset ?? job.fallbackCharset)) throw new Unspecified()
  const result = convert(text, '\t\r\n', text.includes('\\') ? undefined : at + Number(isQuoted ?? false))
  if (result === text) return written
  const makesComment = word.at === 0 && /^(\xef\xbb\xbf)?#/.test(result)
  if (isTabbed) return makesComment ? result.replace(/^.*?#/s, (start) => escapeBytes(start)) : result

  const parts = text.split(SERVER_ESCAPE)
  const isLoose = (part, i) => i % 2 === 0 && /["\\]/.test(part)
  if (parts.some(isLoose) || (parts.length > 1 && !isQuoted)) throw new Unspecified()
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
    return text === '-' ? null : word.isQuoted && !word.isRaw ? withoutServerEscapes(text) : text
  }
  return { at, end: at + word.written.length, names, read, edit: (convert) => edit(word, at, job, convert) }
}

function recordOf({ text, at, end }, directive: string[] | undefined, job): Entry {
  const found = job.names.map((name) => find(name, text, directive))
  if (found.includes(MISFIT)) return { at, end, fault: 'UNKNOWN_FIELD' }
  const words = found.filter((word, i) => word && found.findIndex((other) => other?.at === word.at) === i)
  const namesOf = (word) => job.names.filter((_, i) => found[i]?.at === word.at)
  return {
    at,
    end,
    fields: words.sort((a, b) => a.at - b.at).map((word) => fieldOf(word, namesOf(word), at, job)),
  }
}

export function* readLog(input: string, start: number, job): Generator<Entry> {
  let directive: string[] | undefined
  for (const line of linesOf(input, start)) {
    const { text, at, end } = line
    const names = /^(?:\xef\xbb\xbf)?#fields[:\t-\r ][\t-\r ]*(.*?)[\t-\r ]*$/is.exec(text)?.[1]
    if (names !== undefined)
      directive = names.toLowerCase().match(names.includes('\t') ? /[^\t]+/g : /[^ ]+/g) ?? []
    const isRecord = !/^(\xef\xbb\xbf)?#|^ *$/.test(text)
    yield limited(isRecord ? recordOf(line, directive, job) : { at, end }, text.length, job)
  }
}

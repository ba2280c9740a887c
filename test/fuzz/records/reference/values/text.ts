// The URLs of a text: a request's target, what starts with `scheme://`, and each word that holds `?name=`.
import { followsQuote, type Line, startsBefore, withoutPunctuation, wordEnd } from './extent.ts'
import { type Found, findRequest } from './request.ts'
import { blanked, HEX, JSON_COLOUR, space } from './space.ts'
import { SCHEME, SLASH } from './url.ts'

/** The word at `at`, if it reaches past `inner`. */
function urlAt(line: Line, at: number, inner: number): Found | undefined {
  const word = wordEnd(line, at)
  const end = withoutPunctuation(line, at, word)
  const isString = /('|\\(u00|x)2[27])$/.test(line.text.slice(0, at))
  const spelling = followsQuote(line, at) || isString ? 'afterQuote' : 'markup'
  return end > inner ? { at, end, wordEnd: word, spelling } : undefined
}

/** A word starts at the nearest mark, unless an earlier one starts a path. */
function wordAround(line: Line, from: number, at: number, inner: number): Found | undefined {
  const starts = startsBefore(line, from, at, followsQuote(line, at))
  const path = starts.find((start) => '/\\'.includes(line.text[start]))
  return (path !== undefined && urlAt(line, path, inner)) || urlAt(line, starts[0], inner)
}

function aroundScheme(line: Line, from: number, colon: number, authority: number): Found | undefined {
  const { text } = line
  const escapes = `${JSON_COLOUR}|${space(followsQuote(line, colon))}|\\\\(u${HEX}{4}|x${HEX}{2})|%(25)*${HEX}{2}`
  const [scheme] = new RegExp(`${SCHEME}$`).exec(blanked(text.slice(from, colon), escapes)) ?? []
  const url = scheme && urlAt(line, colon - scheme.length, authority)
  const isInPath =
    url && url.at > from && text[url.at - 1] === '/' && text.slice(authority, url.end).includes('?')
  return (isInPath && wordAround(line, from, url.at, authority)) || url
}

/** Where the `=` of `?name=` is. */
function equalsAfter(line: Line, from: number, mark: number): number | undefined {
  const [, name] = /^([^?=]*?)(?:=|(?:\\+u00|(?<!\\)\\x)3[dD])/.exec(line.text.slice(mark + 1)) ?? []
  if (
    !name ||
    new RegExp(`"|(\\\\u00|(?<!\\\\)\\\\x)(22|3[fF])|${space(followsQuote(line, mark))}`).test(name)
  )
    return undefined
  const isInMailHeader = /=\?[^?]*\?[BbQq]$/.test(line.text.slice(from, mark))
  if (isInMailHeader) return undefined
  const followsPath = /\/[^? =]*$/.test(line.text.slice(from, mark))
  return followsPath || !/&|(\\u00|(?<!\\)\\x)26/.test(name) ? mark + 1 + name.length : undefined
}

function* urlsBetween(line: Line, from: number, to: number): Generator<Found> {
  for (const { 0: sign, index } of line.text.matchAll(new RegExp(`\\?|:${SLASH}{2}`, 'g'))) {
    if (index < from || index >= to) continue
    const equals = sign === '?' && equalsAfter(line, from, index)
    if (sign === '?' && !equals) continue
    const url = equals
      ? wordAround(line, from, index, equals)
      : aroundScheme(line, from, index, index + sign.length)
    if (url) yield url
    if (url || equals) from = url ? url.wordEnd : index + 1
  }
}

function urlsOfLine(line: Line): Found[] {
  const { length } = line.text
  const request = findRequest({ ...line, text: line.text.replace(/\r$/, '') })
  if (!request) return [...urlsBetween(line, 0, length)]
  const before = [...urlsBetween(line, 0, request.at)]
  const { target } = request
  // A URL within a URL is part of it.
  if (before.at(-1)?.wordEnd > target.at) return [...urlsBetween(line, 0, length)]
  return [...before, target, ...urlsBetween(line, target.wordEnd ?? request.end, length)]
}

/** Each URL, with its text as it is `written`. Its places count from `start`, where its `line` begins. */
export const urlsIn = (text: string, isQuoted = false) =>
  [...text.matchAll(/[^\n]+/g)].flatMap(({ 0: one, index: start }) => {
    const line = { text: one, isQuoted }
    return urlsOfLine(line).map((url) => ({ ...url, line, start, written: one.slice(url.at, url.end) }))
  })

export type InText = ReturnType<typeof urlsIn>[number]

// The request line of HTTP, alone or within a line of a log.
import { SCHEME } from './url.ts'

const WITH_VERSION = /^([a-zA-Z][a-zA-Z-]*)( .*)? HTTP\/\d(?:\.\d)?$/s
const WITHOUT_VERSION = new RegExp(`^([A-Z][A-Z-]*)( +(?:[/?]|${SCHEME}://).*)$`, 's')

export function readRequest(value: string) {
  const [, method, target = ''] = WITH_VERSION.exec(value) ?? WITHOUT_VERSION.exec(value) ?? []
  return method && { method, target: target.replace(/^ +| +$/g, '') }
}

/** It starts a word. Its closing quote ends one, or has only a comma or a semicolon after it. */
export const QUOTED = /(?<=^|[ \t])"(?<quoted>(?:\\.|[^\\])*?)"(?=[,;]?(?:[ \t\r\n]|$))/gs

/** The text of each quoted field, and where that text lies. */
export const quotedIn = (line: string) =>
  Array.from(line.matchAll(QUOTED), ({ 1: text, index }) => ({
    text,
    at: index + 1,
    end: index + 1 + text.length,
  }))

/** A time laid out as `[01/Jan/2026:09:00:00 +0000]` that ends the text, but for one space. */
export const lastTimeOf = (text: string) => /(\[..\/...\/.{19}\])[ \t]$/s.exec(text.slice(-29))?.[1]

const SERVER_ESCAPE = /\\(?:x([\da-fA-F]{2})|(["\\tnrbv]))/g
const CONTROLS = { t: '\t', n: '\n', r: '\r', b: '\b', v: '\v' }

export const withoutServerEscapes = (text: string) =>
  text.replace(SERVER_ESCAPE, (_, hex, letter) => (hex ? unescape(`%${hex}`) : (CONTROLS[letter] ?? letter)))

/** The value of a quoted request. The error log of nginx escapes nothing. */
export const openRequest = (line: string, { text, at }) =>
  line.endsWith('request: "', at) ? text : withoutServerEscapes(text)

/** The request that a value is, or holds in quotes. */
export function requestIn(value: string) {
  const quoted = quotedIn(value).find(({ text }) => readRequest(text))
  return readRequest(value) || (quoted && readRequest(openRequest(value, quoted)))
}

import { kindOf } from '../codec/arguments.ts'
import { PercentError } from '../codec/errors.ts'
import { encodeValue } from './rules.ts'
import { readHead, trimBlanks, withoutSkipped } from './syntax.ts'

/** What `url` puts into a template. A `URL` can only come first, as the base. */
export type UrlValue = string | number | bigint | URL

/** The index of the path in each template that has been checked. */
const pathStarts = /* @__PURE__ */ new WeakMap<readonly string[], number>()

/**
 * A template tag that encodes each value and leaves the rest as written, so that a value is only ever
 * data. A `URL` in first place is a base, joined without its trailing slash.
 *
 * @example url`https://h.example/users/${id}?next=${callback}`
 * @throws {PercentError} `UNSAFE_VALUE` where no encoding would do: in the scheme or authority, or in a
 * segment that comes out empty, `.` or `..`; `LONE_SURROGATE`
 */
export function url(template: TemplateStringsArray, ...values: UrlValue[]): string {
  if (!Array.isArray(template) || template.length !== values.length + 1) {
    throw new TypeError('url is a template tag: write it before a template literal, with no parentheses')
  }
  if (template[0] === '' && values[0] instanceof URL) {
    checkLiterals(template)
    const literals = [joinBase(values[0].href, template[1], values.length > 1), ...template.slice(2)]
    return fill(literals, values, 1, checkPlaces(literals, 1))
  }
  let pathStart = pathStarts.get(template)
  if (pathStart === undefined) {
    checkLiterals(template)
    pathStart = checkPlaces(template, 0)
    if (Object.isFrozen(template)) pathStarts.set(template, pathStart)
  }
  return fill(template, values, 0, pathStart)
}

function checkLiterals(template: readonly unknown[]): void {
  if (template.some((literal) => typeof literal !== 'string')) {
    throw new TypeError('The template has a backslash that starts no valid JavaScript escape')
  }
}

function joinBase(base: string, literal: string, valueFollows: boolean): string {
  if (/[?#]/.test(base)) throw unsafe(0, 'is a base with a query or a fragment, which would swallow the path')
  const joined = base.endsWith('/') ? base.slice(0, -1) : base
  const runsOn = literal === '' ? valueFollows : !'/?#'.includes(literal[0])
  if (runsOn && (joined !== base || readHead(base).end === base.length)) {
    throw unsafe(0, 'is a base, joined without its trailing slash, so "/", "?" or "#" must follow it')
  }
  return joined + literal
}

/**
 * Refuses a template that has a value where none is safe, and returns the index of its path.
 * `first` is the index, among the caller's values, of the one that follows the first literal.
 */
function checkPlaces(literals: readonly string[], first: number): number {
  // An encoded value holds no delimiter, so a letter can stand for any.
  const sample = literals.join('x')
  const { end } = readHead(sample)
  if (literals.length === 1) return end
  // In a first segment, a later colon can make a scheme of a value, or of what follows an empty one.
  const headEnd = end || (/^[^/?#]*:/.exec(sample)?.[0].length ?? 0)
  if (literals[0].length < headEnd) {
    throw unsafe(first, 'stands in the scheme or authority; pass a URL object first, as the base')
  }
  for (let i = 0; i < literals.length - 1; i++) {
    if (/%[\da-f]?$/i.test(withoutSkipped(literals[i]))) {
      throw unsafe(first + i, 'would complete an escape; write the "%" before it as %25')
    }
  }
  return end
}

function fill(literals: readonly string[], values: UrlValue[], first: number, pathStart: number): string {
  let text = literals[0]
  let doubtful: [index: number, at: number][] | undefined
  for (let i = 1; i < literals.length; i++) {
    const index = first + i - 1
    const value = write(values[index], index)
    if (value === '' || value === '.' || value === '..') {
      doubtful ??= []
      doubtful.push([index, text.length])
    }
    text += value + literals[i]
  }
  if (doubtful) checkSegments(text, pathStart, doubtful)
  return text
}

function write(value: unknown, index: number): string {
  if (typeof value === 'string') {
    try {
      return encodeValue(value)
    } catch (error) {
      if (!(error instanceof PercentError)) throw error
      throw new PercentError(error.code, `${error.reason}, in value ${index + 1}`, { offset: error.offset })
    }
  }
  if (typeof value === 'bigint' || Number.isFinite(value)) return encodeValue(`${value}`)
  const kind =
    typeof value === 'number' ? value : value instanceof URL ? 'a URL (pass its href)' : kindOf(value)
  throw new TypeError(`Value ${index + 1} must be a string, a finite number or a bigint, not ${kind}`)
}

/** Escaping the dots would not help: `URL` reads `%2e` as a dot. */
function checkSegments(text: string, pathStart: number, places: [index: number, at: number][]): void {
  const pathEnd = text.search(/[?#]|$/)
  for (const [index, at] of places) {
    if (at > pathEnd) return
    let from = at
    let to = at
    while (from > pathStart && !'/\\'.includes(text[from - 1])) from--
    while (to < pathEnd && !'/\\'.includes(text[to])) to++
    let segment = withoutSkipped(text.slice(from, to))
    if (from === 0) segment = segment.replace(/^[\0- ]+/, '')
    if (to === text.length) segment = trimBlanks(segment)
    if (/^(?:\.|%2e){0,2}$/i.test(segment)) {
      throw unsafe(index, 'makes a path segment that is empty, "." or "..", which leads to another resource')
    }
  }
}

function unsafe(index: number, reason: string): PercentError {
  return new PercentError('UNSAFE_VALUE', `Value ${index + 1} ${reason}`)
}

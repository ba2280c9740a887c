import { asTooLarge, PercentError } from '../codec/errors.ts'
import { isUrl, kindOf } from '../codec/options/arguments.ts'
import { AMPERSAND, QUESTION_MARK } from '../engine/ascii.ts'
import { type FlatInput, flatten } from '../form/flatten.ts'
import { serialize } from '../form/stringify.ts'
import { encodeValue, valueRule } from './rules.ts'
import { readHead, trimBlanks, withoutSkipped } from './syntax.ts'

/** What `url` puts into a template. A `URL` can only come first, as the base. */
export type UrlValue = string | number | bigint | URL

type Argument<Value, Place> = Value extends URL
  ? Place extends '0'
    ? Value
    : never
  : Value extends UrlValue
    ? Value
    : Value extends object
      ? FlatInput<Value>
      : never

/** A first value that starts like this was surely meant as a base URL, and not as data. */
const LIKE_A_BASE = /^(?:\/|[a-z][a-z\d+.-]*:\/\/)/i

/** The index of the path in each template that has been checked. */
const pathStarts = /* @__PURE__ */ new WeakMap<readonly string[], number>()

/**
 * A template tag that encodes each value and leaves the rest as written, so that a value is only ever
 * data. A `URL` in first place is a base, which loses its trailing slash if `/` follows. After `?` or `&`, an object
 * gives fields as in `stringifyForm`.
 *
 * @example url`https://h.example/users/${id}?next=${callback}`
 * @throws {PercentError} `UNSAFE_VALUE` where no encoding would do: in the scheme or authority, or in a
 * segment that comes out empty, `.` or `..`; `LONE_SURROGATE`
 */
export function url<const Values extends readonly unknown[]>(
  template: TemplateStringsArray,
  ...values: Values & {
    [Place in keyof Values]: Argument<Values[Place], number extends Values['length'] ? '0' : Place>
  }
): string
export function url(template: TemplateStringsArray, ...values: unknown[]): string {
  if (!Array.isArray(template) || template.length !== values.length + 1) {
    throw new TypeError('url is a template tag: write it before a template literal, with no parentheses')
  }
  const base = template[0] === '' && values.length > 0 ? values[0] : undefined
  if (typeof base === 'string' && LIKE_A_BASE.test(base)) {
    throw unsafe(
      0,
      'looks like a base, but a string is data; pass new URL(base), write a fixed path in the template, or use editQuery to add to its query',
    )
  }
  if (isUrl(base)) {
    checkLiterals(template)
    const literals = [joinBase(base.href, template[1], values.length > 1), ...template.slice(2)]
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
  if (/[?#]/.test(base))
    throw unsafe(
      0,
      'is a base with a query or a fragment, which would swallow the path; pass it without them, or use editQuery to change its query',
    )
  const endsInSlash = base.endsWith('/')
  const runsOn = literal === '' ? valueFollows : !'/?#'.includes(literal[0])
  if (runsOn && (endsInSlash || readHead(base).end === base.length)) {
    throw unsafe(0, 'is a base, so "/", "?" or "#" must follow it')
  }
  return base + (endsInSlash && literal[0] === '/' ? literal.slice(1) : literal)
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
  // If the first segment has a colon, what precedes it could be read as a scheme, so no value may stand there.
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

function fill(literals: readonly string[], values: unknown[], first: number, pathStart: number): string {
  let text = literals[0]
  let doubtful: [index: number, at: number][] | undefined
  let index = first
  try {
    for (let i = 1; i < literals.length; i++, index++) {
      const given = values[index]
      if (typeof given === 'object' && given !== null && !isUrl(given)) {
        if (!isWholeField(literals, i)) throw notWritable(given, index)
        text = withFields(text, serialize(flatten(given, false), valueRule()), literals[i])
        continue
      }
      const value = write(given, index)
      if (value.length <= 2 && '..'.startsWith(value)) {
        doubtful ??= []
        doubtful.push([index, text.length])
      } else if (typeof given === 'string' && isWholeField(literals, i) && given.includes('=')) {
        throw unsafe(
          index,
          'looks like a query, but a string is data; pass an object or a URLSearchParams, or use editQuery',
        )
      }
      text += value + literals[i]
    }
  } catch (error) {
    if (!(error instanceof PercentError) || error.code === 'UNSAFE_VALUE') throw asTooLarge(error)
    throw new PercentError(error.code, `${error.reason}, in value ${index + 1}`, { offset: error.offset })
  }
  if (doubtful) checkSegments(text, pathStart, doubtful)
  return text
}

/** Whether the value before this literal is all of a field, in the query or in a fragment that has fields. */
function isWholeField(literals: readonly string[], i: number): boolean {
  const opener = literals[i - 1].charCodeAt(literals[i - 1].length - 1)
  if (opener !== QUESTION_MARK && opener !== AMPERSAND) return false
  const after = literals[i]
  const endsField = after === '' ? i + 1 === literals.length : /^[&#]/.test(after)
  if (!endsField) return false
  const before = literals.slice(0, i).join('')
  if (before.endsWith('&')) return /[?#]/.test(before)
  return before.indexOf('?', before.indexOf('#') + 1) === before.length - 1
}

/** Appends an object's fields. If it has none, the needless `?` or `&` is dropped. */
function withFields(text: string, fields: string, literal: string): string {
  if (fields !== '') return text + fields + literal
  return literal.startsWith('&') ? text + literal.slice(1) : text.slice(0, -1) + literal
}

function write(value: unknown, index: number): string {
  if (typeof value === 'string') return encodeValue(value)
  if (typeof value === 'bigint' || Number.isFinite(value)) return encodeValue(`${value}`)
  throw notWritable(value, index)
}

function notWritable(value: unknown, index: number): TypeError {
  const kind = typeof value === 'number' ? value : isUrl(value) ? 'a URL (pass its href)' : kindOf(value)
  return new TypeError(
    `Value ${index + 1} must be a string, a finite number or a bigint, not ${kind}; ` +
      'an object of fields can stand alone after "?" or "&"',
  )
}

/** Refuses a value that makes a segment empty, `.` or `..`. Escaping would not help: `URL` reads `%2e` as a dot. */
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
    // Java's servers drop a segment's parameters first, so they read `..;v=1` as `..`.
    const isName = !text.slice(from, at).includes(';')
    if (segment === '' || (isName && /^(?:\.|%2e){1,2}(?:;|$)/i.test(segment))) {
      throw unsafe(
        index,
        'makes a path segment that is empty, "." or "..", which leads to another resource; pass a name',
      )
    }
  }
}

function unsafe(index: number, reason: string): PercentError {
  return new PercentError('UNSAFE_VALUE', `Value ${index + 1} ${reason}`)
}

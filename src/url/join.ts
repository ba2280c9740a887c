import { PercentError } from '../codec/errors.ts'
import { checkString, kindOf } from '../codec/options/arguments.ts'
import type { UrlPair, UrlParts, UrlSegment } from './split.ts'
import { isSpecial, joinAuthority, keepRelative, splitAuthority } from './syntax.ts'

const PARTS = ['scheme', 'userinfo', 'host', 'port', 'rootless', 'segments', 'query', 'fragment']

/**
 * The inverse of `splitUrl`. It takes parts that are already encoded, and refuses any that would be
 * read back as something else.
 *
 * @throws {PercentError} `UNSAFE_VALUE`, with an offset into the part that the message names
 */
export function joinUrl(given: UrlParts): string {
  const parts = checkKeys(given, 'parts', PARTS)
  const { scheme, query = [], fragment } = parts
  let text = ''
  if (scheme !== undefined) text += `${checked(scheme, 'scheme', /^(?![a-z])|[^a-z\d+.-]/i)}:`
  text += writeAuthority(parts) + writePath(parts)
  const fields = writePairs(query, 'query', /[&=#]/, /[&#]/)
  if (fields.length > 0) text += `?${fields.join('&')}`
  if (fragment === undefined) return text
  checkString(fragment, 'The fragment')
  return `${text}#${fragment}`
}

function writeAuthority({ scheme, userinfo, host, port }: UrlParts): string {
  if (host === undefined) {
    if (userinfo === undefined && port === undefined) return ''
    throw new PercentError('UNSAFE_VALUE', 'A userinfo or a port needs a host')
  }
  const special = isSpecial(scheme)
  const inHostOrPort = special ? /[/\\?#@]/ : /[/?#@]/
  if (userinfo !== undefined) checked(userinfo, 'userinfo', special ? /[/\\?#]/ : /[/?#]/)
  if (port !== undefined) checked(port, 'port', inHostOrPort)
  checked(host, 'host', inHostOrPort)

  const authority = joinAuthority({ userinfo, host, port })
  const { length } = splitAuthority(authority).host
  if (length < host.length) throw misplaced('host', length)
  if (length > host.length) throw misplaced('host', host.lastIndexOf('['))
  return `//${authority}`
}

function writePath({ scheme, host, rootless = false, segments = [] }: UrlParts): string {
  if (typeof rootless !== 'boolean') {
    throw new TypeError(`The part "rootless" must be true or false, not ${kindOf(rootless)}`)
  }
  const written = mapList(segments, 'segments', writeSegment)
  if (written.length === 0) return ''
  const path = (rootless ? '' : '/') + written.join('/')

  const fault = (reason: string) => new PercentError('UNSAFE_VALUE', reason)
  if (rootless && written[0] === '') throw fault('A rootless path cannot start with an empty segment')
  if (host !== undefined) {
    if (!rootless || (path[0] === '\\' && isSpecial(scheme))) return path
    throw fault('A rootless path would run into the host')
  }
  if (path.startsWith('//')) throw fault('Without a host, a path that starts with "//" would be read as one')
  if (scheme === undefined && keepRelative(path) !== path) throw misplaced('segments[0]', path.indexOf(':'))
  return path
}

function writeSegment(given: UrlSegment, where: string): string {
  const segment = checkKeys(given, where, ['name', 'params'])
  const name = checked(segment.name, `${where}.name`, /[/;?#]/)
  if (segment.params === undefined) return name
  return [name, ...writePairs(segment.params, `${where}.params`, /[/;=?#]/, /[/;?#]/)].join(';')
}

function writePairs(pairs: UrlPair[], list: string, inName: RegExp, inValue: RegExp): string[] {
  return mapList(pairs, list, (pair, where) => {
    if (!Array.isArray(pair) || pair.length !== 2) {
      throw new TypeError(`The ${where} must be a [name, value] pair, with null for no value`)
    }
    const name = checked(pair[0], `name of ${where}`, inName)
    return pair[1] === null ? name : `${name}=${checked(pair[1], `value of ${where}`, inValue)}`
  })
}

function mapList<T>(list: T[], what: string, write: (item: T, where: string) => string): string[] {
  if (!Array.isArray(list)) throw new TypeError(`The ${what} must be an array, not ${kindOf(list)}`)
  return Array.from(list, (item, i) => write(item, `${what}[${i}]`))
}

/** An unknown key, such as `path`, would be lost without a word. */
function checkKeys<Parts extends object>(value: Parts, what: string, known: string[]): Parts {
  if (kindOf(value) !== 'object') throw new TypeError(`The ${what} must be an object, not ${kindOf(value)}`)
  const own: Parts = Object.assign(Object.create(null), value)
  for (const key in own) {
    if (!known.includes(key)) throw new TypeError(`The ${what} can have ${known.join(', ')}, but no "${key}"`)
  }
  return own
}

function checked(part: unknown, what: string, delimiters: RegExp): string {
  checkString(part, `The ${what}`)
  const offset = part.search(delimiters)
  if (offset >= 0) throw misplaced(what, offset)
  return part
}

function misplaced(what: string, offset: number): PercentError {
  return new PercentError('UNSAFE_VALUE', `The ${what} would change the URL's structure`, { offset })
}

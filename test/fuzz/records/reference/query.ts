// Where a value's URL and query are.
import { splitUrl } from 'percent-codec'
import { fromUtf8 } from '../../bytes.ts'
import { Fault } from '../../reference.ts'
import { Unspecified } from './model.ts'
import { decodeValue, withoutServerEscapes } from './values.ts'

const SCHEME = '[a-zA-Z][a-zA-Z\\d+.-]*://'
const WITH_VERSION = /^([a-zA-Z][a-zA-Z-]*) +(.*?) +HTTP\/\d(?:\.\d)?$/s
const WITHOUT_VERSION = new RegExp(`^([A-Z][A-Z-]*) +((?:[/?]|${SCHEME}).*)$`, 's')
const URL_LIKE = new RegExp(`^(?:[/?]|${SCHEME}|[^=&]*\\?|(?=[^=]*$).*/)`, 's')

export function isUsualTime(written = ''): boolean {
  if (/^\[\d\d\/\w{3}\/\d{4}(:\d\d){3} [+-]\d{4}\]$/.test(written)) return true
  // How closely it must keep to that shape is left open.
  if (/^\[.{26}\]$/s.test(written)) throw new Unspecified()
  return false
}

export function readRequest(value: string) {
  const [, method, target] = WITH_VERSION.exec(value) ?? WITHOUT_VERSION.exec(value) ?? []
  return method && { method, target: target.replace(/ +$/, '') }
}

function quotedRequest(value: string) {
  const quoted = value.matchAll(/(?<=^|[ \t])"((?:\\.|[^\\])*?)"(?=[,;]?(?:\s|$))/gs)
  const match = [...quoted].find(([, text]) => readRequest(text))
  if (!match) return undefined
  // The error log of nginx escapes nothing.
  return readRequest(value.endsWith('request: ', match.index) ? match[1] : withoutServerEscapes(match[1]))
}

const joinPairs = (pairs, between: string) =>
  pairs?.map(([name, value]) => (value === null ? name : `${name}=${value}`)).join(between)

function partsOfUrl(url: string) {
  const { scheme, host, port, segments = [], rootless, query, fragment } = splitUrl(url)
  const names = segments.map(({ name, params = [] }) => joinPairs([[name, null], ...params], ';'))
  const path = (rootless || names.length === 0 ? '' : '/') + names.join('/')
  return { scheme, host, port, path: path || undefined, query: joinPairs(query, '&'), fragment }
}

/** A request has no fragment, so its `#` is hidden from `splitUrl` as a character that no byte is. */
function partsOfRequest({ method, target }) {
  const [, path, query] = /^([^?]*)(?:\?(.*))?$/s.exec(target)
  if (path[0] === '/') return { method, path, query }
  const parts = Object.entries(partsOfUrl(path.replaceAll('#', '\u0100')))
  return {
    ...Object.fromEntries(parts.map(([name, part]) => [name, part?.replaceAll('\u0100', '#')])),
    method,
    query,
  }
}

/** The parts of a value as they are written, and the `form` that holds its parameters. */
export function partsOf(value: string | null, job) {
  if (value === null) return {}
  const request = readRequest(value) || quotedRequest(value)
  const isLogLine = () => isUsualTime(/^[^"]*([^"]{28})[ \t]"/.exec(value)?.[1])
  if (!request && isLogLine()) return {}
  const parts = request ? partsOfRequest(request) : URL_LIKE.test(value) && partsOfUrl(value)
  if (parts) return { ...parts, form: parts.query }
  const isFormless = ['request', 'referer'].includes(`${job.log}`)
  // Such as `mailto:a@h.example`, but not `h.example:443`.
  const hasScheme = splitUrl(value).scheme?.includes('.') === false
  return { ...(hasScheme && partsOfUrl(value)), form: isFormless ? undefined : value }
}

/** Each name and value as it is written. */
export const pairsOf = (form = '') =>
  (form.match(/[^&]+/g) ?? []).map((pair) => /^([^=]*)=?(.*)$/s.exec(pair).slice(1))

export const decodeText = (bytes: string, job) => fromUtf8(decodeValue(bytes, job))

/** The values of one parameter. Whether a bad escape in another's name is a fault is left open. */
export function valuesOf(name: string, form: string | undefined, job): string[] {
  try {
    return pairsOf(form).flatMap(([written, value]) => (decodeText(written, job) === name ? [value] : []))
  } catch (error) {
    throw error instanceof Fault ? new Unspecified() : error
  }
}

// Where a value's URL and query are.
import { fromUtf8 } from '../../../bytes.ts'
import { attempt } from '../../../outcome.ts'
import { Fault } from '../../../reference.ts'
import { decodeValue } from './convert.ts'
import { type Found, findRequest, isHaproxy, lastTimeOf, readRequest } from './request.ts'
import { hasBreak } from './space.ts'
import { unspell } from './spellings.ts'
import { type InText, urlsIn } from './text.ts'
import { NAME, partsOfRequest, partsOfUrl, SCHEME, WITH_PORT } from './url.ts'

const STARTS_URL = new RegExp(`^([/?]|${SCHEME}://)`)
/** The last is such as `mailto:a@h.example`, but not a form such as `dc:title=x`. */
const BARE_URLS = [new RegExp(`^${NAME}[/?]`), WITH_PORT, /^[a-zA-Z][a-zA-Z\d+-]*:[^=?]*(\?|$)/]

/** What a value is, if it holds no request. */
function shapeOf(value: string): 'url' | 'form' | 'text' | 'malformed' {
  const [start] = value.split('"')
  if (start !== value && (lastTimeOf(start) || isHaproxy(start))) return 'malformed'
  const isBare = BARE_URLS.some((shape) => shape.test(value)) && !hasBreak(value.split('?')[0])
  if ((STARTS_URL.test(value) || isBare) && !value.includes('\t')) return 'url'
  const [url] = urlsIn(value)
  if (!url) return 'form'
  const before = value.slice(0, url.start + url.at)
  if (before === '' && url.wordEnd === value.length) return 'url'
  return before.includes('=') && !hasBreak(before) ? 'form' : 'text'
}

function partsOf(written: string, { method, spelling = 'plain' }: Partial<Found> = {}, hasFragment = true) {
  const url = unspell(written, spelling)
  const parts = method ? partsOfRequest(method, url) : partsOfUrl(url, hasFragment)
  return { ...parts, url, form: parts.query }
}

/**
 * What a field's name says of its values. Only a request is a `request`, and a `referer` may also be a URL. A
 * `target` has no fragment.
 */
export type Known = 'form' | 'request' | 'referer' | 'target'

/** For each URL that a value counts as: its parts as they are written, and the `form` that holds its parameters. */
export function readingsOf(
  value: string | null,
  known: Known | undefined,
  job,
): { form?: string; isDoubtful?: boolean; kind?: 'log' | 'form' }[] {
  if (job.urls) return urlsIn(value ?? '').map((url) => partsOf(url.written, url))
  if (value === null) return [{}]
  if (job.form || known === 'form') return [{ form: value }]
  const { target } = findRequest({ text: value }) ?? {}
  if (target)
    return [
      {
        ...partsOf(value.slice(target.at, target.end), target),
        kind: readRequest(value) ? undefined : 'log',
      },
    ]
  const shape = known === 'request' ? 'malformed' : shapeOf(value)
  if (shape === 'url') return [partsOf(value, {}, known !== 'target')]
  if (known === 'referer' || shape === 'malformed' || value === '') return [{}]
  if (shape === 'text') throw new Fault('BAD_RECORD', undefined)
  return [{ form: value, isDoubtful: isUnlikeForm(value), kind: 'form' }]
}

function isUnlikeForm(value: string): boolean {
  const [name] = value.split(/[=&]/)
  const words = value.split(' ', 3)
  const isLogfmt = !value.includes('&') && words.length === 3 && words.every((word) => word.includes('='))
  return isLogfmt || (name.includes(':') && hasBreak(name))
}

/** Nothing may be taken from a form that is more like a line of a log. */
export function takenFrom<Item>({ isDoubtful = false, kind = undefined }, items: Item[], job): Item[] {
  if (items.length > 0) job.kinds.add(kind)
  if (isDoubtful && items.length > 0) throw new Fault('BAD_RECORD', undefined)
  return items
}

export type Span = [at: number, end: number]

/** The query of a URL as it is written. The `#` of `&#38;` starts no fragment. */
export function queryOf({ written, method }: InText): Span {
  const end = method ? written.length : written.search(/(?<!&)#|$/)
  return [Math.min(written.search(/\?|$/), end), end]
}

/** Where `show --plus` takes a `+` for a space. */
export function plusSpansOf(value: string, isQuoted: boolean): Span[] {
  const shape = findRequest({ text: value }) ? 'text' : shapeOf(value)
  if (shape === 'text' || shape === 'malformed')
    return urlsIn(value, isQuoted).map((url) => queryOf(url).map((at) => url.start + url.at + at) as Span)
  const query = shape === 'url' && /^[^?#]*\?([^#]*)/d.exec(value)
  if (query) return [query.indices[1]]
  return shape === 'url' && STARTS_URL.test(value) ? [] : [[0, value.length]]
}

/** Each name and value as it is written. */
export const pairsOf = (form = '') =>
  (form.match(/[^&]+/g) ?? []).map((pair) => /^([^=]*)=?(.*)$/s.exec(pair).slice(1))

export const decodeText = (bytes: string, job) => fromUtf8(decodeValue(bytes, job))

/** The values of one parameter. A bad escape in another's name may go unnoticed. */
export function valuesOf(name: string, form: string | undefined, job): string[] {
  return pairsOf(form).flatMap(([written, value]) => {
    const decoded = attempt(() => decodeText(written, job))
    if (decoded.error) job.mayStop()
    return decoded.value === name ? [value] : []
  })
}

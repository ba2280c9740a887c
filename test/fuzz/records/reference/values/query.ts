// Where a value's URL and query are.
import { fromUtf8 } from '../../../bytes.ts'
import { attempt } from '../../../outcome.ts'
import { decodeValue } from './convert.ts'
import { lastTimeOf, requestIn } from './request.ts'
import { partsOfRequest, partsOfUrl, SCHEME } from './url.ts'

const URL_SHAPES = [/^[/?]/, new RegExp(`^${SCHEME}://`), /^[^=&]*\?/, /^(?=[^=]*$).*\//s]

const withForm = (parts) => ({ ...parts, form: parts.query })

/** The parts of a value as they are written, and the `form` that holds its parameters. */
export function partsOf(value: string | null, { isFormless }) {
  if (value === null) return {}
  const request = requestIn(value)
  if (request) return withForm(partsOfRequest(request))
  const hasMalformedRequest = value.includes('"') && lastTimeOf(value.split('"')[0])
  if (hasMalformedRequest) return {}
  const parts = partsOfUrl(value)
  if (URL_SHAPES.some((shape) => shape.test(value))) return withForm(parts)
  // Such as `mailto:a@h.example`, but not `h.example:443`.
  const hasScheme = parts.scheme?.includes('.') === false
  return { ...(hasScheme && parts), form: isFormless ? undefined : value }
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

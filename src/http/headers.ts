import { formError } from '../form/errors.ts'

export const FORM_TYPE = 'application/x-www-form-urlencoded'

const FORM_HEADER = /^application\/x-www-form-urlencoded[ \t]*(?:;|$)/i
const MULTIPART_HEADER = /^multipart\/form-data[ \t]*(?:;|$)/i
/** https://www.rfc-editor.org/rfc/rfc9110#name-parameters */
const PARAMETER = /;[ \t]*([^\s;=]+)[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))/g

/** Refuses any media type that the reader does not take. */
export function formTypeOf(contentType: string, takesMultipart: boolean): 'urlencoded' | 'multipart' {
  if (FORM_HEADER.test(contentType)) return 'urlencoded'
  if (!MULTIPART_HEADER.test(contentType)) {
    const types = takesMultipart ? `${FORM_TYPE} or multipart/form-data` : FORM_TYPE
    throw formError('UNSUPPORTED', `The request's Content-Type is not ${types}`)
  }
  if (takesMultipart) return 'multipart'
  throw formError(
    'UNSUPPORTED',
    'The request is multipart/form-data, which needs the option "multipart: true"',
  )
}

/** A parameter of a Content-Type, without its quotes. `wanted` is in lower case. */
export function parameterOf(contentType: string | undefined, wanted: string): string | undefined {
  if (!contentType?.includes(';')) return undefined
  for (const [, name, quoted, token] of contentType.matchAll(PARAMETER)) {
    if (name.toLowerCase() === wanted) return quoted ?? token
  }
  return undefined
}

/** The `charset` parameter of a Content-Type, in lower case. */
export function charsetLabel(contentType: string | undefined): string | undefined {
  return parameterOf(contentType, 'charset')?.trim().toLowerCase() || undefined
}

/** A Content-Encoding by its usual name, or undefined if the body is not compressed. */
export function contentCoding(header: string | null | undefined): string | undefined {
  const coding = header?.toLowerCase()
  if (!coding || coding === 'identity') return undefined
  return coding === 'x-gzip' ? 'gzip' : coding
}

export function checkCoding(coding: string | undefined, known: readonly string[]): void {
  if (coding === undefined || known.includes(coding)) return
  throw formError('UNSUPPORTED', `The request's Content-Encoding is not one of ${known.join(', ')}`)
}

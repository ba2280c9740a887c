import { formError } from '../form/errors.ts'

export const FORM_TYPE = 'application/x-www-form-urlencoded'

const FORM_HEADER = /^application\/x-www-form-urlencoded[ \t]*(?:;|$)/i
/** https://www.rfc-editor.org/rfc/rfc9110#name-parameters */
const PARAMETER = /;[ \t]*([^\s;=]+)[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))/g

export function checkFormType(contentType: string): void {
  if (FORM_HEADER.test(contentType)) return
  throw formError('UNSUPPORTED', `The request's Content-Type is not ${FORM_TYPE}`)
}

/** The `charset` parameter of a Content-Type, in lower case. */
export function charsetLabel(contentType: string | undefined): string | undefined {
  if (!contentType?.includes(';')) return undefined
  for (const [, name, quoted, token] of contentType.matchAll(PARAMETER)) {
    if (name.toLowerCase() === 'charset') return (quoted ?? token).trim().toLowerCase() || undefined
  }
  return undefined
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

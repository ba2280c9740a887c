// What every reader of a request shares, whatever the server: options, headers and limits.

import type { Charset } from '../codec/charset.ts'
import { PercentError } from '../codec/errors.ts'
import { formError } from './errors.ts'
import { checkLimit, FORM_OPTIONS, type FormOptions, type FormSettings, formSettings } from './settings.ts'

/** The options of `readForm` and `readIncomingForm`. `charset` is for a request that declares none. */
export interface ReadFormOptions extends FormOptions {
  /** The most bytes in the body, counted after inflating. Default 1 MiB. */
  maxBytes?: number
}

export const FORM_TYPE = 'application/x-www-form-urlencoded'

const FORM_HEADER = /^application\/x-www-form-urlencoded[ \t]*(?:;|$)/i
/** https://www.rfc-editor.org/rfc/rfc9110#name-parameters */
const PARAMETER = /;[ \t]*([^\s;=]+)[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))/g
const UTF8_LABEL = /^(?:utf-?8|unicode-1-1-utf-8|unicode11utf8|(?:x-)?unicode20utf8)$/

export function requestSettings(options: ReadFormOptions | undefined): [FormSettings, maxBytes: number] {
  const settings = formSettings(options, [...FORM_OPTIONS, 'maxBytes'])
  const { maxBytes = 2 ** 20 } = options ?? {}
  return [settings, checkLimit(maxBytes, 'maxBytes')]
}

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

export function isUtf8Label(label: string): boolean {
  return UTF8_LABEL.test(label)
}

/** The charset that a label names, or undefined for UTF-8. The tables load on first need. */
export async function loadCharset(label: string): Promise<Charset | undefined> {
  if (isUtf8Label(label)) return undefined
  const { charset } = await import('../charset.ts')
  let declared: Charset
  try {
    declared = charset(label)
  } catch {
    throw formError('UNSUPPORTED', "The request's charset is not one of the Encoding Standard")
  }
  // Such a label stands for UTF-8 where it names a page. A body that is really in it would be garbled.
  if (declared.name === 'utf-8')
    throw formError('UNSUPPORTED', "The request's charset, like UTF-16, cannot carry a form")
  return declared
}

/** The settings, with the charset that the request declares in place of theirs. */
export async function withCharset(settings: FormSettings, label: string | undefined): Promise<FormSettings> {
  return label === undefined ? settings : { ...settings, charset: await loadCharset(label) }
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

export function tooLarge(maxBytes: number): PercentError {
  return formError('TOO_LARGE', `The request body is larger than ${maxBytes} bytes (maxBytes)`)
}

export function endedEarly(cause?: unknown): PercentError {
  return unreadable('The request ended before its body was complete', cause)
}

export function corrupt(cause: unknown): PercentError {
  return unreadable('The request body does not inflate as its Content-Encoding says', cause)
}

function unreadable(reason: string, cause: unknown): PercentError {
  return new PercentError('UNREADABLE_BODY', reason, { status: 400, cause })
}

export function alreadyRead(): TypeError {
  return new TypeError('The request body has already been read')
}

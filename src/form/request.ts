// What every reader of a request shares, whatever the server: options, headers and limits.

import { checkOptions, kindOf } from '../codec/arguments.ts'
import { PercentError } from '../codec/errors.ts'
import { bodyParser } from './body-charset.ts'
import { formError } from './errors.ts'
import type { NestedForm } from './nested.ts'
import { checkLimit, FORM_OPTIONS, type FormOptions, formSettings } from './settings.ts'

/** The options of `readForm` and `readIncomingForm`. `charset` is for a request that declares none. */
export interface ReadFormOptions<Bytes extends Uint8Array = Uint8Array<ArrayBuffer>> extends FormOptions {
  /** Sees the inflated body before it is parsed, as for a signature, and throws or rejects to refuse it. */
  verify?: (bytes: Bytes) => unknown
  /** The most bytes in the body, counted after inflating. Default 1 MiB. */
  maxBytes?: number
}

export const FORM_TYPE = 'application/x-www-form-urlencoded'

const FORM_HEADER = /^application\/x-www-form-urlencoded[ \t]*(?:;|$)/i
/** https://www.rfc-editor.org/rfc/rfc9110#name-parameters */
const PARAMETER = /;[ \t]*([^\s;=]+)[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))/g

const READER_OPTIONS = /* @__PURE__ */ FORM_OPTIONS.concat('maxBytes', 'verify')

/** What the two readers share. `readBody` gives the inflated bytes, and runs only if the Content-Type suits. */
export async function readRequestForm<Bytes extends Uint8Array>(
  contentType: string,
  options: ReadFormOptions<Bytes> = {},
  readBody: (maxBytes: number) => Promise<Bytes>,
): Promise<NestedForm> {
  const { maxBytes = 2 ** 20, verify, charset } = checkOptions(options, READER_OPTIONS)
  const settings = formSettings(options, READER_OPTIONS)
  checkLimit(maxBytes, 'maxBytes')
  if (verify !== undefined && typeof verify !== 'function') {
    throw new TypeError(`The option "verify" must be a function, not ${kindOf(verify)}`)
  }
  checkFormType(contentType)
  const parse = await bodyParser(settings, charsetLabel(contentType), charset !== undefined)
  const body = await readBody(maxBytes)
  // Taking a failed comparison for consent would let a forged body through.
  if (verify && (await verify(body)) === false)
    throw new TypeError('"verify" returned false; throw to refuse a body')
  return parse(body)
}

function checkFormType(contentType: string): void {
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

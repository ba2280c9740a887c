import { checkLimit, checkOptions, kindOf } from '../codec/options/arguments.ts'
import type { NestedForm } from '../form/nested/tree.ts'
import { FORM_OPTIONS, type FormOptions, formSettings } from '../form/settings.ts'
import { bodyParser } from './charset.ts'
import { charsetLabel, checkFormType } from './headers.ts'

/** The options of `readForm` and `readIncomingForm`. `charset` is for a request that declares none. */
export interface ReadFormOptions<Bytes extends Uint8Array = Uint8Array<ArrayBuffer>> extends FormOptions {
  /** Sees the inflated body before it is parsed, as for a signature, and throws or rejects to refuse it. */
  verify?: (bytes: Bytes) => unknown
  /** The most bytes in the body, counted after inflating. Default 1 MiB. */
  maxBytes?: number
}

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

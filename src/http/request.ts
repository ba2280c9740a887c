import { checkBoolean, checkLimit, checkOptions, kindOf } from '../codec/options/arguments.ts'
import { formError } from '../form/errors.ts'
import type { FieldValue } from '../form/fields.ts'
import type { NestedForm } from '../form/results.ts'
import { FORM_OPTIONS, type FormOptions, formSettings, type ShapeOptions } from '../form/settings.ts'
import type { Duplicates } from '../form/shape.ts'
import { bodyParser } from './charset.ts'
import { charsetLabel, formTypeOf } from './headers.ts'
import { parseMultipart } from './multipart.ts'

/** The options of `readForm` and `readIncomingForm`. `charset` is for a request that declares none. */
export interface ReadFormOptions<Bytes extends Uint8Array = Uint8Array<ArrayBuffer>> extends FormOptions {
  /** Sees the inflated body before it is parsed, as for a signature. Any result but `true` refuses it with 403. */
  verify?: (bytes: Bytes) => boolean | PromiseLike<boolean>
  /** The most bytes in the body, counted after inflating. Default 1 MiB. */
  maxBytes?: number
  /** Also takes `multipart/form-data`, whose files are values of the form. */
  multipart?: boolean
}

/** All that a reader takes, with the type parameters that its result follows. */
export type ReaderOptions<
  Bytes extends Uint8Array,
  Multipart extends boolean = boolean,
  List extends string = string,
  Rule extends Duplicates = Duplicates,
> = ReadFormOptions<Bytes> & { multipart?: Multipart } & ShapeOptions<List, Rule>

export type ReadValue<Multipart extends boolean> = true extends Multipart ? string | File : string

const READER_OPTIONS = /* @__PURE__ */ FORM_OPTIONS.concat('maxBytes', 'verify', 'multipart')

/** What the two readers share. `readBody` gives the inflated bytes, and runs only if the Content-Type suits. */
export async function readRequestForm<Bytes extends Uint8Array>(
  contentType: string,
  options: ReaderOptions<Bytes> = {},
  readBody: (maxBytes: number) => Promise<Bytes>,
): Promise<NestedForm<FieldValue>> {
  const { maxBytes = 2 ** 20, verify, charset, multipart } = checkOptions(options, READER_OPTIONS)
  const settings = formSettings(options, READER_OPTIONS)
  checkLimit(maxBytes, 'maxBytes')
  if (verify !== undefined && typeof verify !== 'function') {
    throw new TypeError(`The option "verify" must be a function, not ${kindOf(verify)}`)
  }
  const parse =
    formTypeOf(contentType, checkBoolean(multipart, 'multipart')) === 'multipart'
      ? (body: Uint8Array) => parseMultipart(body, contentType, settings)
      : await bodyParser(settings, charsetLabel(contentType), charset !== undefined)
  const body = await readBody(maxBytes)
  if (verify && (await verify(body)) !== true) {
    throw formError('UNVERIFIED', 'The request is refused, since "verify" did not return true')
  }
  return parse(body)
}

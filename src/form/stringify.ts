import { asTooLarge, PercentError } from '../codec/errors.ts'
import { type Charset, checkCharset, type LegacyCodec } from '../codec/legacy/option.ts'
import { checkBoolean, checkOptions } from '../codec/options/arguments.ts'
import { Signature } from '../codec/options/signature.ts'
import type { InvalidPolicy } from '../codec/options/types.ts'
import { encodeString } from '../codec/text/routes.ts'
import { SCRATCH_FULL, SHORT_TO_ENCODE, shortEncoder } from '../codec/text/short-encode.ts'
import { AMPERSAND, EQUALS } from '../engine/ascii.ts'
import { losesToBuiltIns } from '../engine/convert.ts'
import { WINDOW } from '../engine/flags.ts'
import type { Rule } from '../engine/rule.ts'
import { writeForm } from '../engine/write-form.ts'
import { formError } from './errors.ts'
import type { Fields } from './fields.ts'
import { type FlatInput, type FlatRecord, flatten, type NestedInput, type NestedRecord } from './flatten.ts'
import { checkDots } from './shape.ts'

/** The options of `stringifyForm`. */
export interface StringifyOptions {
  /** Writes objects and lists as `a[b][0]`. */
  nested?: boolean
  /** With `nested`, writes `a.b[0]` for `a[b][0]`. */
  dots?: boolean
  /** A space is `+`. Default true; with false it is `%20`. */
  plus?: boolean
  /** For a lone surrogate, or a character that the charset lacks. Default `throw`. */
  invalid?: InvalidPolicy
  /** A legacy charset in place of UTF-8, from `percent-codec/charset`. */
  charset?: Charset
}

const OPTIONS = ['nested', 'dots', 'plus', 'invalid', 'charset']

const encoding = /* @__PURE__ */ new Signature('encode', [])
let defaultRule: Rule | undefined

/**
 * Writes an object, or `[name, value]` pairs, as `application/x-www-form-urlencoded`. A list repeats
 * its name, `undefined` is skipped and `null` is empty.
 *
 * @throws {TypeError} for a value that is not a FormValue, or a list or (with `nested`) object of those
 * @throws {PercentError} `LONE_SURROGATE`, `INVALID_CHARSET`, `TOO_DEEP`, `TOO_LARGE`
 */
export function stringifyForm<const Form extends object>(
  form: FlatRecord | (Form & FlatInput<Form>),
  options?: StringifyOptions,
): string
/** With `nested`, objects and lists get names such as `a[b][0]`. */
export function stringifyForm<const Form extends object>(
  form: NestedRecord | (Form & NestedInput<Form>),
  options: StringifyOptions & { nested: boolean },
): string
export function stringifyForm(form: object, options?: StringifyOptions): string {
  if (options === undefined) {
    defaultRule ??= encoding.rule({ set: 'form' })
    return serialize(flatten(form, false), defaultRule)
  }
  const { nested, dots, plus, invalid, charset } = checkOptions(options, OPTIONS)
  const rule = encoding.rule({ set: 'form', plus, invalid })
  const fields = flatten(form, checkBoolean(nested, 'nested'), checkDots(dots, nested))
  return serialize(fields, rule, checkCharset(charset))
}

export function serialize(fields: Fields, rule: Rule, charset?: LegacyCodec): string {
  try {
    const atOnce = !charset && suitsOneCall(fields) ? writeForm(fields, rule) : undefined
    return atOnce ?? joinFields(fields, rule, charset)
  } catch (error) {
    throw asTooLarge(error)
  }
}

/** A call into the engine costs what the plain loop does for 100 characters, and 5 more for each name or value. */
function suitsOneCall(fields: Fields): boolean {
  let length = fields.length
  let hasLong = false
  for (let i = 0; i < fields.length; i++) {
    const size = fields[i].length
    length += size
    if (size > SHORT_TO_ENCODE) hasLong = true
  }
  const repays = hasLong || length > 100 + 5 * fields.length
  return repays && length <= WINDOW && !losesToBuiltIns(length)
}

/** Short names and values gather as bytes, so that many of them make one string. */
function joinFields(fields: Fields, rule: Rule, charset: LegacyCodec | undefined): string {
  const { bytes, write, read } = shortEncoder
  let text = ''
  let waiting = 0
  for (let i = 0; i < fields.length; i++) {
    if (i > 0) bytes[waiting++] = i & 1 ? EQUALS : AMPERSAND
    const part = fields[i]
    const end =
      charset || part.length > SHORT_TO_ENCODE || waiting > SCRATCH_FULL ? -1 : write(part, waiting, rule)
    if (end < 0) text += read(waiting) + encodePart(part, i, rule, charset)
    waiting = Math.max(end, 0)
  }
  return text + read(waiting)
}

function encodePart(part: string, index: number, rule: Rule, charset: LegacyCodec | undefined): string {
  try {
    return charset ? charset.encode(part, rule) : encodeString(part, rule)
  } catch (error) {
    if (!(error instanceof PercentError)) throw error
    const place = `the ${index & 1 ? 'value' : 'name'} of field ${(index >> 1) + 1}`
    throw formError(error.code, `${error.reason}, in ${place}`, error.offset)
  }
}

import { checkBoolean, checkOptionNames } from '../codec/arguments.ts'
import { type Charset, checkCharset } from '../codec/charset.ts'
import { PercentError } from '../codec/errors.ts'
import { encodeLegacy } from '../codec/legacy-encode.ts'
import type { InvalidPolicy } from '../codec/options.ts'
import { Signature } from '../codec/rules.ts'
import { SCRATCH_FULL, SHORT_TO_ENCODE, shortEncoder } from '../codec/short-encode.ts'
import { encodeString } from '../codec/text.ts'
import { AMPERSAND, EQUALS } from '../engine/ascii.ts'
import type { Rule } from '../engine/rule.ts'
import { formError } from './errors.ts'
import type { Fields } from './fields.ts'
import { flatten } from './flatten.ts'

/** The options of `stringifyForm`. */
export interface StringifyOptions {
  /** Writes objects and lists as `a[b][0]`. */
  nested?: boolean
  /** For a lone surrogate. Default `replace`, as the URL Standard has it. */
  invalid?: InvalidPolicy
  /** A legacy charset in place of UTF-8, from `percent-codec/charset`. */
  charset?: Charset
}

const OPTIONS = ['nested', 'invalid', 'charset']

const encoding = /* @__PURE__ */ new Signature('encode', [])
let defaultRule: Rule | undefined

/**
 * Writes an object, or `[name, value]` pairs, as `application/x-www-form-urlencoded`. A list repeats
 * its name, `undefined` is skipped and `null` is empty.
 *
 * @throws {TypeError} for a value that is not a string, number, bigint or boolean, or a list or (with
 * `nested`) plain object of those
 */
export function stringifyForm(form: object, options?: StringifyOptions): string {
  if (options === undefined) {
    defaultRule ??= encoding.rule({ set: 'form', invalid: 'replace' })
    return serialize(flatten(form, false), defaultRule, undefined)
  }
  checkOptionNames(options, OPTIONS)
  const { nested, invalid = 'replace', charset } = options
  const rule = encoding.rule({ set: 'form', invalid })
  return serialize(flatten(form, checkBoolean(nested, 'nested')), rule, checkCharset(charset))
}

/** Short names and values gather as bytes, so that many of them make one string. */
function serialize(fields: Fields, rule: Rule, charset: Charset | undefined): string {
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

function encodePart(part: string, index: number, rule: Rule, charset: Charset | undefined): string {
  try {
    return charset ? encodeLegacy(part, rule, charset) : encodeString(part, rule)
  } catch (error) {
    if (!(error instanceof PercentError)) throw error
    const place = `the ${index & 1 ? 'value' : 'name'} of field ${(index >> 1) + 1}`
    throw formError(error.code, `${error.reason}, in ${place}`, error.offset)
  }
}

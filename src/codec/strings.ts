import { checkCharset } from './legacy/option.ts'
import { checkString } from './options/arguments.ts'
import { Signature } from './options/signature.ts'
import type { DecodeOptions, EncodeOptions } from './options/types.ts'
import { builtInOf, suitsBuiltInDecoder } from './text/built-ins.ts'
import { decodeString, encodeString } from './text/routes.ts'

export const encoding = /* @__PURE__ */ new Signature('encode', ['charset'])
export const decoding = /* @__PURE__ */ new Signature('decode', ['charset'])

const decodeByBuiltIn = /* @__PURE__ */ builtInOf('decodeURIComponent')

/**
 * Percent-encodes a string as UTF-8. By default it escapes all but letters, digits and `-._~`,
 * which is safe in any part of a URL.
 *
 * @throws {PercentError} `LONE_SURROGATE`, `INVALID_CHARSET`, `TOO_LARGE`
 */
export function encode(text: string, options?: EncodeOptions): string {
  checkString(text, 'The text to encode')
  const given = encoding.check(options)
  const rule = encoding.compile(given)
  const charset = checkCharset(given?.charset)
  return charset ? charset.encode(text, rule) : encodeString(text, rule)
}

/**
 * Decodes the escapes in a string, once. A `+` stays a plus unless `plus` is set.
 *
 * @throws {PercentError} `STRAY_PERCENT`, `INVALID_UTF8`, `INVALID_CHARSET`, `TOO_LARGE`
 */
export function decode(text: string, options?: DecodeOptions): string {
  checkString(text, 'The text to decode')
  if (options === undefined && suitsBuiltInDecoder(text.length)) {
    try {
      return decodeByBuiltIn(text)
    } catch {
      // The engine will say what is wrong, and where.
    }
  }
  const given = decoding.check(options)
  const rule = decoding.compile(given)
  const charset = checkCharset(given?.charset)
  return charset ? charset.decode(text, 0, text.length, rule) : decodeString(text, rule)
}

// Encoding one name or value.
import { SETS, without } from '../../../codec/options/sets.ts'
import { encodeString } from '../../../codec/text/routes.ts'
import { PLUS, REPLACE } from '../../../engine/flags.ts'
import { Rule } from '../../../engine/rule.ts'
import { LATIN1_LABEL } from '../options.ts'
import type { Format } from '../types.ts'
import { textOf } from './text.ts'

export type Encode = (text: string) => string

const withPlus = (encoded: unknown) => String(encoded).replaceAll('%20', '+')

/** The values of the option `format`, and what each does to encoded text. */
export const formats = {
  default: 'RFC3986' as Format,
  formatters: {
    RFC1738: withPlus,
    RFC3986: (encoded: unknown) => String(encoded),
    WHATWG: withPlus,
  },
  RFC1738: 'RFC1738' as const,
  RFC3986: 'RFC3986' as const,
  WHATWG: 'WHATWG' as const,
}

/** The characters that each format leaves alone in UTF-8, and that all of them do in ISO-8859-1. */
function keptBy(format: string | undefined, isLatin1: boolean): string {
  if (isLatin1) return `${without(SETS.unreserved, '~')}@*/`
  if (format === 'WHATWG') return SETS.form
  return format === 'RFC1738' ? `${SETS.unreserved}()` : SETS.unreserved
}

/** One encoder for each combination of format, charset and `plus`, made on first use. */
const encoders: Encode[] = /* @__PURE__ */ new Array(12).fill(undefined)

/** With `plus`, a space is `+`. */
export function encoderFor(charset: string | undefined, format: string | undefined, plus: boolean): Encode {
  const isLatin1 = charset === LATIN1_LABEL
  const slot = (format === 'WHATWG' ? 8 : format === 'RFC1738' ? 4 : 0) + (isLatin1 ? 2 : 0) + (plus ? 1 : 0)
  encoders[slot] ??= makeEncoder(keptBy(format, isLatin1), isLatin1, plus)
  return encoders[slot]
}

function makeEncoder(kept: string, isLatin1: boolean, plus: boolean): Encode {
  const rule = plus ? new Rule(false, REPLACE | PLUS, `${kept} `) : new Rule(false, REPLACE, kept)
  const inUtf8 = (text: string) => encodeString(text, rule)
  if (!isLatin1) return inUtf8
  return (text) => {
    let encoded = ''
    let copied = 0
    for (let at = 0, { length } = text; at < length; at++) {
      if (String.prototype.charCodeAt.call(text, at) < 0x80) continue
      const code = text.codePointAt(at) as number
      encoded += inUtf8(text.slice(copied, at)) + inLatin1(code)
      if (code > 0xffff) at++
      copied = at + 1
    }
    return encoded + inUtf8(text.slice(copied))
  }
}

/** A character that the charset lacks becomes `&#9786;`, as in a browser. */
function inLatin1(code: number): string {
  if (code <= 0xff) return escape(String.fromCharCode(code))
  return `%26%23${code >= 0xd800 && code <= 0xdfff ? 0xfffd : code}%3B`
}

export function defaultEncoder(
  value: unknown,
  _encoder?: unknown,
  charset?: string,
  _type?: string,
  format?: string,
) {
  return encoderFor(charset, format, false)(textOf(value))
}

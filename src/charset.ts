import { legacyDecoder } from './codec/legacy/decode.ts'
import { legacyEncoder } from './codec/legacy/encode.ts'
import { asCharset, type Charset } from './codec/legacy/option.ts'
import { normalizeEncoding, percentEncodeAfterEncoding, TextDecoder } from './codec/legacy/tables.ts'

export type { Charset }

/** Pages in these encodings write their URLs and forms in UTF-8: https://encoding.spec.whatwg.org/#output-encodings */
const WRITTEN_AS_UTF8 = ['replacement', 'utf-16be', 'utf-16le']

const charsets = new Map<string, Charset>()

/**
 * The value of the `charset` option for any label of the Encoding Standard, such as `gbk`,
 * `Shift_JIS` or `latin1`.
 *
 * @throws {TypeError} for a label that the standard does not have
 */
export function charset(label: string): Charset {
  const encoding = typeof label === 'string' ? normalizeEncoding(label) : null
  if (encoding === null)
    throw new TypeError('The charset must be a label of the Encoding Standard, such as "gbk"')
  const name = WRITTEN_AS_UTF8.includes(encoding) ? 'utf-8' : encoding
  let known = charsets.get(name)
  if (!known) {
    const decoder = new TextDecoder(name, { fatal: false, ignoreBOM: true })
    const text = (bytes: Uint8Array) => decoder.decode(bytes, { stream: false })
    const escapeText = (plain: string, printables: string, plus: boolean) =>
      percentEncodeAfterEncoding(name, plain, printables, plus)
    const decode = legacyDecoder(name, text)
    known = asCharset({ name, text, decode, encode: legacyEncoder(name, escapeText, decode) })
    charsets.set(name, known)
  }
  return known
}

// Decoding one name or value.
import { convertLong, decodeString } from '../../../codec/text/routes.ts'
import { LITERAL, UTF8 } from '../../../engine/flags.ts'
import { Rule } from '../../../engine/rule.ts'
import { QUERY_SETTINGS } from '../../limits.ts'
import { LATIN1_LABEL } from '../options.ts'

const AS_WRITTEN = /* @__PURE__ */ new Rule(true, UTF8 | LITERAL, '')

/** The bytes as text, with the escapes left alone. A byte that is not UTF-8 becomes one more escape. */
export function textOfBytes(bytes: Uint8Array): string {
  return convertLong(bytes, AS_WRITTEN)
}

/** Decodes the escapes beyond ASCII as ISO-8859-1. What is left reads the same in UTF-8. */
export function decodeHighLatin1(text: string): string {
  return text.replace(/(?:%[89a-f][\da-f]){1,1024}/gi, unescape)
}

export function defaultDecoder(text: string, _decoder?: unknown, charset?: string): string {
  return decodeString(charset === LATIN1_LABEL ? decodeHighLatin1(text) : text, QUERY_SETTINGS.rule)
}

/** Decodes `&#9786;`. As in qs, whatever a decoder gave becomes text, unless it is falsy. */
export function decodeReferences(value: unknown): unknown {
  if (!value) return value
  const text = String(value)
  if (!text.includes('&#')) return text
  // Half of a surrogate pair that is in the text already stays as it is.
  const textsAndHalves = text.split(/(\p{Surrogate})/u)
  return textsAndHalves.map((part, i) => (i % 2 ? part : referencesToCharacters(part))).join('')
}

/** Two references may be the halves of one surrogate pair. */
function referencesToCharacters(text: string): string {
  const character = (_: string, digits: string) =>
    Number(digits) > 0x10ffff ? '\ufffd' : String.fromCodePoint(Number(digits))
  return text.replace(/&#(\d+);/g, character).replace(/\p{Surrogate}/gu, '\ufffd')
}

// The two charsets of Express 5, and its options for telling them apart.
import { legacyDecoder } from '../codec/legacy/decode.ts'
import type { Fields } from '../form/fields.ts'
import { readFields } from '../form/read.ts'
import type { FormSettings } from '../form/settings.ts'
import { BODY_SETTINGS } from './limits.ts'

export const UTF8_LABEL = 'utf-8'
export const LATIN1_LABEL = 'iso-8859-1'

export interface CharsetOptions {
  /** Lets a field `utf8=✓` choose the charset, and leaves that field out. Express 5 only. */
  charsetSentinel?: boolean
  /** Decodes references such as `&#9786;` in the values of an ISO-8859-1 form. Express 5 only. */
  interpretNumericEntities?: boolean
}

/** Express means each byte as its own code point, where the Encoding Standard means windows-1252. */
const latin1 = {
  decode: /* @__PURE__ */ legacyDecoder(LATIN1_LABEL, (bytes) => String.fromCharCode(...bytes)),
}

/** What a page in each charset sends for a check mark, as each charset reads it. */
const SENTINELS = /* @__PURE__ */ new Map([
  ['✓', UTF8_LABEL],
  ['\xe2\x9c\x93', UTF8_LABEL],
  ['&#10003;', LATIN1_LABEL],
])

function settingsFor(charset: string): FormSettings {
  return charset === LATIN1_LABEL ? { ...BODY_SETTINGS, charset: latin1 } : BODY_SETTINGS
}

export function textOf(body: Buffer, charset: string): string {
  return body.toString(charset === LATIN1_LABEL ? 'latin1' : 'utf8')
}

export function readInCharset(body: Buffer, declared: string, options?: CharsetOptions): Fields {
  let charset = declared
  let fields = readFields(body, settingsFor(charset))
  const sentinel = options?.charsetSentinel
    ? fields.findIndex((text, i) => i % 2 === 0 && text === 'utf8')
    : -1
  if (sentinel >= 0) {
    charset = SENTINELS.get(fields[sentinel + 1]) ?? declared
    // The sentinel speaks only for the escapes.
    if (charset !== declared) fields = readFields(textOf(body, declared), settingsFor(charset))
    fields.splice(sentinel, 2)
  }
  if (options?.interpretNumericEntities && charset === LATIN1_LABEL) {
    for (let i = 1; i < fields.length; i += 2) fields[i] = decodeReferences(fields[i])
  }
  return fields
}

/** Two references may be the halves of one surrogate pair. */
function decodeReferences(value: string): string {
  const character = (_: string, digits: string) =>
    Number(digits) > 0x10ffff ? '\ufffd' : String.fromCodePoint(Number(digits))
  return value.replace(/&#(\d+);/g, character).toWellFormed()
}

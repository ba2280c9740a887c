// From a query to its decoded names and values.
import type { Body } from '../../../form/fields.ts'
import { readFields } from '../../../form/read.ts'
import { QUERY_SETTINGS } from '../../limits.ts'
import { LATIN1_LABEL, SENTINELS, UTF8_LABEL } from '../options.ts'
import type { QsCharset } from '../types.ts'
import { decodeHighLatin1, decodeReferences, defaultDecoder, textOfBytes } from './decode.ts'
import { overflows, pastParameterLimit } from './limits.ts'
import { endsInBrackets } from './path.ts'
import type { ParseSettings } from './settings.ts'

/** Names and values by turns. A value is text, `null`, the list that commas make, or what a decoder gave. */
export type Fields = unknown[]

export function fieldsOf(body: Body, settings: ParseSettings): Fields {
  const { charsetSentinel, decoder, delimiter, parameterLimit } = settings
  const source = settings.ignoreQueryPrefix && body[0] === '?' ? body.slice(1) : body
  const engineSplits = delimiter === '&' && !decoder
  if (engineSplits && !charsetSentinel && source.length < parameterLimit) {
    return readInEngine(source, settings.charset, settings)
  }
  const parts = split(textOf(source, settings), settings)
  const charset = (charsetSentinel && takeSentinel(parts)) || settings.charset
  if (engineSplits) return readInEngine(parts.join('&'), charset, settings)

  const fields: Fields = []
  for (const part of parts) readPart(part, charset, settings, fields, fields.length)
  return withReferences(fields, charset, settings)
}

function textOf(body: Body, { legacy }: ParseSettings): string {
  if (typeof body === 'string') return body
  return legacy ? legacy.text(body) : textOfBytes(body)
}

function split(text: string, settings: ParseSettings): string[] {
  const { delimiter, parameterLimit: limit, throwOnLimitExceeded } = settings
  // A decoder, or a delimiter, sees escaped brackets as brackets.
  const seesBrackets = settings.decoder || delimiter !== '&'
  const source = seesBrackets ? text.replace(/%5B/gi, '[').replace(/%5D/gi, ']') : text
  const most = throwOnLimitExceeded ? limit + 1 : limit
  const parts = source.split(delimiter, most < 2 ** 32 ? most : undefined)
  if (throwOnLimitExceeded && parts.length > limit) throw pastParameterLimit(limit)
  return parts
}

/** Removes the first field `utf8`, and gives the charset that it shows. */
function takeSentinel(parts: string[]): QsCharset | undefined {
  const at = parts.findIndex((part) => part.startsWith('utf8='))
  if (at < 0) return undefined
  const sentinel = parts.splice(at, 1)[0].toLowerCase()
  return ([UTF8_LABEL, LATIN1_LABEL] as const).find((label) => SENTINELS[label].toLowerCase() === sentinel)
}

/** The engine decodes all of the query at once. The few fields that this leaves in doubt are read again. */
function readInEngine(body: Body, charset: QsCharset, settings: ParseSettings): Fields {
  const { comma, legacy, strictNullHandling } = settings
  const source = charset === LATIN1_LABEL ? decodeHighLatin1(textOf(body, settings)) : body
  const fields = readFields(source, legacy ? { ...QUERY_SETTINGS, charset: legacy } : QUERY_SETTINGS)
  let text: string | undefined
  let start = 0
  let passed = 0
  for (let i = 0; i < fields.length; i += 2) {
    const value = fields[i + 1]
    const inDoubt =
      value === ''
        ? strictNullHandling
        : (comma && value.includes(',')) || (endsInBrackets(fields[i]) && value.includes(']='))
    if (!inDoubt) continue
    text ??= `${textOf(source, settings)}&`
    let end = text.indexOf('&', start)
    for (; end === start || passed < i; end = text.indexOf('&', start)) {
      if (end > start) passed += 2
      start = end + 1
    }
    readPart(text.slice(start, end), charset, settings, fields, i)
  }
  return withReferences(fields, charset, settings)
}

/** Puts one field at `place`, unless a decoder refuses its name. */
function readPart(part: string, charset: QsCharset, settings: ParseSettings, fields: Fields, place: number) {
  const equals = nameEnd(part)
  const name = decode(equals < 0 ? part : part.slice(0, equals), 'key', charset, settings)
  if (name === null) return
  fields[place] = typeof name === 'string' ? name : String(name)
  if (equals < 0) {
    fields[place + 1] = settings.strictNullHandling ? null : ''
    return
  }
  const value = splitCommas(part.slice(equals + 1), settings)
  fields[place + 1] = Array.isArray(value)
    ? value.map((item) => decode(item, 'value', charset, settings))
    : decode(value, 'value', charset, settings)
}

export function splitCommas<Value>(value: Value, settings: ParseSettings): Value | string[] {
  if (!settings.comma || typeof value !== 'string' || !value.includes(',')) return value
  const items = value.split(',')
  overflows(items.length, settings)
  return items
}

/** The first `=`, unless it stands between brackets as in `price[>=]=5`. */
function nameEnd(part: string): number {
  const equals = part.indexOf('=')
  if (equals < 0 || !part.includes('=', equals + 1)) return equals
  if (!endsInBrackets(part.slice(0, equals).replace(/%5[BD]/gi, unescape))) return equals
  const close = part.slice(equals).search(/(?:\]|%5D)=/i)
  return close < 0 ? equals : part.indexOf('=', equals + close)
}

function decode(text: string, type: 'key' | 'value', charset: QsCharset, settings: ParseSettings): unknown {
  const { decoder, legacy } = settings
  if (decoder) return decoder(text, defaultDecoder, charset, type)
  return legacy
    ? legacy.decode(text, 0, text.length, QUERY_SETTINGS.rule)
    : defaultDecoder(text, null, charset)
}

function withReferences(fields: Fields, charset: QsCharset, settings: ParseSettings): Fields {
  if (!settings.interpretNumericEntities || charset !== LATIN1_LABEL) return fields
  for (let i = 1; i < fields.length; i += 2) {
    const value = fields[i]
    fields[i] = Array.isArray(value) ? value.map(decodeReferences) : decodeReferences(value)
  }
  return fields
}

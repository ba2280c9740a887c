// From a query to its names and values, under the options on delimiters, limits, charsets and commas.
import { codeAt, slice } from '../../../codec/source.ts'
import { QUESTION_MARK } from '../../../engine/ascii.ts'
import type { Body } from '../../../form/fields.ts'
import { readFields } from '../../../form/read.ts'
import { QUERY_SETTINGS } from '../../limits.ts'
import { LATIN1_LABEL, SENTINELS, UTF8_LABEL } from '../options.ts'
import type { DefaultDecoder, QsCharset } from '../types.ts'
import { decodeHighLatin1, decodeReferences, defaultDecoder, textOfBytes } from './decode.ts'
import { overflows, pastParameterLimit } from './limits.ts'
import { endsInBrackets } from './path.ts'
import type { ParseSettings } from './settings.ts'

/** Names and values in turn. A value is text, `null`, the list that commas make, or what a decoder gave. */
export type QueryFields = unknown[]

/**
 * Has the engine decode all of the query at once. Undefined if the settings need the text of each field. It splits at
 * the first `=`, so check the result with `hasCutName`.
 */
export function readAtOnce(body: Body, settings: ParseSettings): QueryFields | undefined {
  const { charsetSentinel, comma, decoder, delimiter, legacy, parameterLimit, strictNullHandling } = settings
  if (delimiter !== '&' || decoder) return undefined
  let source = withoutPrefix(body, settings)
  let { charset } = settings
  if (charsetSentinel || !(source.length < parameterLimit)) {
    const parts = split(source, settings)
    charset = takeCharset(parts, settings)
    source = parts.join('&')
  }
  if (charset === LATIN1_LABEL) source = decodeHighLatin1(textOf(source, settings))
  if (comma && /%2C/i.test(textOf(source, settings))) return undefined

  // The reader only passes this value on, so it need not be text.
  const bare = strictNullHandling ? (null as never) : ''
  const isUsual = !legacy && !strictNullHandling
  const fields = readFields(source, isUsual ? QUERY_SETTINGS : { ...QUERY_SETTINGS, charset: legacy, bare })
  if (comma) convertValues(fields, (value) => splitCommas(value, settings))
  return withReferences(fields, charset, settings)
}

/** The engine ends a name at its first `=`, although that may stand between brackets as in `price[>=]=5`. */
export function hasCutName(fields: QueryFields): boolean {
  return fields.some(
    (name, i) => i % 2 === 0 && endsInBrackets(name as string) && `${fields[i + 1]}`.includes(']='),
  )
}

/** Splits the query first, and then decodes each name and value by itself. */
export function readOneByOne(body: Body, settings: ParseSettings): QueryFields {
  const { decoder, legacy, strictNullHandling } = settings
  const parts = split(withoutPrefix(body, settings), settings)
  const charset = takeCharset(parts, settings)
  const fallback: DefaultDecoder =
    legacy && charset === UTF8_LABEL
      ? (text) => legacy.decode(text, 0, text.length, QUERY_SETTINGS.rule)
      : defaultDecoder
  const decode = (text: string, type: 'key' | 'value'): unknown =>
    (decoder ?? fallback)(text, fallback, charset, type)

  const fields: QueryFields = []
  for (const part of parts) {
    const equals = nameEnd(part)
    const name = decode(equals < 0 ? part : part.slice(0, equals), 'key')
    if (name === null) continue
    fields.push(String(name))
    if (equals < 0) {
      fields.push(strictNullHandling ? null : '')
      continue
    }
    const value = splitCommas(part.slice(equals + 1), settings)
    fields.push(Array.isArray(value) ? value.map((item) => decode(item, 'value')) : decode(value, 'value'))
  }
  return withReferences(fields, charset, settings)
}

function withoutPrefix(body: Body, { ignoreQueryPrefix }: ParseSettings): Body {
  const hasPrefix = ignoreQueryPrefix && codeAt(body, 0) === QUESTION_MARK
  return hasPrefix ? slice(body, 1, body.length) : body
}

export function textOf(body: Body, { legacy }: ParseSettings): string {
  if (typeof body === 'string') return body
  return legacy ? legacy.text(body) : textOfBytes(body)
}

function split(body: Body, settings: ParseSettings): string[] {
  const text = textOf(body, settings)
  const { delimiter, parameterLimit: limit, throwOnLimitExceeded } = settings
  // As in qs, escaped brackets are decoded before a custom decoder or delimiter sees the text.
  const seesBrackets = (settings.decoder || delimiter !== '&') && text.includes('%5')
  const source = seesBrackets ? text.replace(/%5B/gi, '[').replace(/%5D/gi, ']') : text
  const most = throwOnLimitExceeded ? limit + 1 : limit
  const parts = source.split(delimiter, most < 2 ** 32 ? most : undefined)
  if (throwOnLimitExceeded && parts.length > limit) throw pastParameterLimit(limit)
  return parts
}

/** Under `charsetSentinel`, removes the first field `utf8`, which may show another charset. */
function takeCharset(parts: string[], { charset, charsetSentinel }: ParseSettings): QsCharset {
  const at = charsetSentinel ? parts.findIndex((part) => part.startsWith('utf8=')) : -1
  if (at < 0) return charset
  const sentinel = parts.splice(at, 1)[0].toLowerCase()
  const labels = [UTF8_LABEL, LATIN1_LABEL] as const
  return labels.find((label) => SENTINELS[label].toLowerCase() === sentinel) ?? charset
}

/** The list that a value's commas make, if they make one. */
export function commaItems(value: unknown, { comma }: ParseSettings): string[] | undefined {
  return comma && typeof value === 'string' && value.includes(',') ? value.split(',') : undefined
}

function splitCommas<Value>(value: Value, settings: ParseSettings): Value | string[] {
  const items = commaItems(value, settings)
  if (items) overflows(items.length, settings)
  return items ?? value
}

function withReferences(fields: QueryFields, charset: QsCharset, settings: ParseSettings): QueryFields {
  if (settings.interpretNumericEntities && charset === LATIN1_LABEL) {
    convertValues(fields, (value) =>
      Array.isArray(value) ? value.map(decodeReferences) : decodeReferences(value),
    )
  }
  return fields
}

function convertValues(fields: QueryFields, convert: (value: unknown) => unknown): void {
  for (let i = 1; i < fields.length; i += 2) fields[i] = convert(fields[i])
}

/** The first `=`, unless it stands between brackets as in `price[>=]=5`. */
function nameEnd(part: string): number {
  const equals = part.indexOf('=')
  if (equals < 0 || !part.includes('=', equals + 1)) return equals
  if (!endsInBrackets(part.slice(0, equals).replace(/%5[BD]/gi, unescape))) return equals
  const close = part.slice(equals).search(/(?:\]|%5D)=/i)
  return close < 0 ? equals : part.indexOf('=', equals + close)
}

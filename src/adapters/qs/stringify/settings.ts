import { FOR_QS, refuseShapeOptions } from '../../shape-options.ts'
import { checkedCallback, checkedCharset, checkedFlag, numberOr, readable } from '../options.ts'
import type { Format, StringifyOptions } from '../types.ts'
import { defaultEncoder, type Encode, encoderFor, formats } from './encode.ts'
import { textOf } from './text.ts'

/** Checked options, with the defaults filled in. */
export type StringifySettings = ReturnType<typeof stringifySettings>

const asIs: Encode = (text) => text
const isoText = (date: Date): unknown => Date.prototype.toISOString.call(date)

export function stringifySettings(given: StringifyOptions) {
  refuseShapeOptions(given, FOR_QS)
  const options = readable(given)
  const { allowDots, delimiter = '&', filter, serializeDate, sort, format = formats.default } = options
  if (format !== 'RFC3986' && format !== 'RFC1738' && format !== 'WHATWG') {
    throw new TypeError('Unknown format option provided.')
  }
  const encodeDotInKeys = checkedFlag(options.encodeDotInKeys, 'encodeDotInKeys')
  const charset = checkedCharset(options.charset)
  return {
    addQueryPrefix: options.addQueryPrefix === true,
    allowDots: allowDots === undefined ? encodeDotInKeys : Boolean(allowDots),
    allowEmptyArrays: checkedFlag(options.allowEmptyArrays, 'allowEmptyArrays'),
    arrayFormat: arrayFormatOf(options, given),
    charset,
    charsetSentinel: options.charsetSentinel === true,
    commaRoundTrip: checkedFlag(options.commaRoundTrip, 'commaRoundTrip'),
    delimiter: String(delimiter),
    depth: numberOr(options.depth, Infinity),
    encodeDotInKeys,
    onlyKeys: Array.isArray(filter) ? (filter as unknown[]) : undefined,
    replacer: typeof filter === 'function' ? filter : undefined,
    serializeDate: typeof serializeDate === 'function' ? serializeDate : isoText,
    skipNulls: options.skipNulls === true,
    sort: typeof sort === 'function' ? sort : undefined,
    strictNullHandling: options.strictNullHandling === true,
    spelling: spellingOf(options, charset, format),
  }
}

function arrayFormatOf({ arrayFormat, indices }: StringifyOptions, given: object) {
  if (arrayFormat === 'indices' || arrayFormat === 'brackets') return arrayFormat
  if (arrayFormat === 'repeat' || arrayFormat === 'comma') return arrayFormat
  // In qs, even `indices: undefined` turns them off.
  return indices || (indices === undefined && !Object.hasOwn(given, 'indices')) ? 'indices' : 'repeat'
}

/** How names and values become text. */
interface Spelling {
  /** Encodes one key, such as the `b` of `a[b]`. The parent's part of a name is then encoded only once. */
  key: Encode
  /** Encodes a whole name, if `key` left its parts unencoded. */
  name: Encode
  value(value: unknown): string
  /** One item of a list that commas join. `joined` then finishes the list. */
  item(value: unknown): string
  joined: Encode
  open: string
  close: string
}

function spellingOf(options: StringifyOptions, charset: string, format: Format): Spelling {
  const encoder = checkedCallback(options.encoder, 'Encoder')
  const formatted = format === 'RFC3986' ? asIs : formats.formatters[format]
  const raw = { key: asIs, name: formatted, joined: formatted, open: '[', close: ']' }
  if (options.encode === false) return { ...raw, value: (value) => formatted(textOf(value)), item: textOf }

  const encodesNames = options.encodeValuesOnly !== true
  if (encoder) {
    const call = (value: unknown, type: 'key' | 'value') =>
      encoder(value, defaultEncoder, charset, type, format)
    return {
      ...raw,
      name: encodesNames ? (name) => formatted(String(call(name, 'key'))) : formatted,
      value: (value) => formatted(String(call(value, 'value'))),
      item: (value) => textOf(call(value, 'value') ?? ''),
    }
  }

  const encode = encoderFor(charset, format, format !== 'RFC3986')
  const value = (value: unknown) => encode(textOf(value))
  // qs passes names and joined lists to a filter before it turns `%20` into `+`, so that step has to wait.
  if (typeof options.filter === 'function') {
    const item = (value: unknown) => defaultEncoder(value, undefined, charset, 'value', format)
    return { ...raw, name: encodesNames ? encode : formatted, value, item }
  }
  if (!encodesNames)
    return { key: asIs, name: formatted, joined: asIs, open: '[', close: ']', value, item: value }
  return { key: encode, name: asIs, joined: asIs, open: '%5B', close: '%5D', value, item: value }
}

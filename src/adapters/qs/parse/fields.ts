// From a query to its decoded names and values.
import { Fault } from '../../../engine/fault.ts'
import { WINDOW } from '../../../engine/flags.ts'
import { splitForm } from '../../../engine/pieces.ts'
import type { Body } from '../../../form/fields.ts'
import { readFields } from '../../../form/read.ts'
import { QUERY_SETTINGS } from '../../limits.ts'
import { LATIN1_LABEL, SENTINELS, UTF8_LABEL } from '../options.ts'
import type { QsCharset } from '../types.ts'
import { decodeHighLatin1, decodeReferences, defaultDecoder, textOfBytes } from './decode.ts'
import { Entries } from './entries.ts'
import { overflows, pastParameterLimit } from './limits.ts'
import { endsInBrackets } from './path.ts'
import type { ParseSettings } from './settings.ts'

const ALL = -1

export function readEntries(body: Body, settings: ParseSettings): Entries {
  const { charsetSentinel, decoder, delimiter, parameterLimit } = settings
  const source = settings.ignoreQueryPrefix && body[0] === '?' ? body.slice(1) : body
  const engineSplits = delimiter === '&' && !decoder
  if (engineSplits && !charsetSentinel && source.length < parameterLimit) {
    return new FieldReader(settings, settings.charset).readWhole(source)
  }
  const parts = split(textOf(source, settings), settings)
  const reader = new FieldReader(settings, (charsetSentinel && takeSentinel(parts)) || settings.charset)
  return engineSplits ? reader.readWhole(parts.join('&')) : reader.readParts(parts)
}

function textOf(body: Body, { legacy }: ParseSettings): string {
  if (typeof body === 'string') return body
  return legacy ? legacy.text(body) : textOfBytes(body)
}

function split(text: string, settings: ParseSettings): string[] {
  const { delimiter, parameterLimit: limit, throwOnLimitExceeded } = settings
  // A decoder, or a delimiter, sees escaped brackets as brackets.
  const seesBrackets = (settings.decoder || delimiter !== '&') && text.includes('%5')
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

export function splitCommas<Value>(value: Value, settings: ParseSettings): Value | string[] {
  if (!settings.comma || typeof value !== 'string' || !value.includes(',')) return value
  const items = value.split(',')
  overflows(items.length, settings)
  return items
}

class FieldReader {
  private readonly entries: Entries
  private readonly readsReferences: boolean
  private hasEscapedCommas = false

  constructor(
    private readonly settings: ParseSettings,
    private readonly charset: QsCharset,
  ) {
    this.entries = new Entries(settings)
    this.readsReferences = settings.interpretNumericEntities && charset === LATIN1_LABEL
  }

  /** The engine decodes all of the query at once. From a field that this leaves in doubt, `readParts` goes on. */
  readWhole(body: Body): Entries {
    const { settings } = this
    const source = this.charset === LATIN1_LABEL ? decodeHighLatin1(textOf(body, settings)) : body
    this.hasEscapedCommas = settings.comma && /%2C/i.test(textOf(source, settings))
    const taken = source.length <= WINDOW && !settings.legacy ? this.takeWindow(source) : this.takeFields(source)
    if (taken === ALL) return this.entries
    return this.readParts(textOf(source, settings).split('&').filter(Boolean).slice(taken))
  }

  readParts(parts: string[]): Entries {
    for (const part of parts) {
      const equals = nameEnd(part)
      const name = this.decode(equals < 0 ? part : part.slice(0, equals), 'key')
      if (name !== null) this.add(String(name), equals < 0 ? this.noValue() : this.decodeValue(part.slice(equals + 1)))
    }
    return this.entries
  }

  /** Returns how many fields it took, or ALL. */
  private takeWindow(body: Body): number {
    const pieces = splitForm(body, body.length, QUERY_SETTINGS.rule)
    if (pieces instanceof Fault) return 0
    for (let taken = 0; ; pieces.advance()) {
      const name = pieces.name()
      const value = pieces.value()
      if (value !== undefined || name !== '') {
        if (!this.take(name, value)) return taken
        taken++
      }
      if (pieces.isLast) return ALL
    }
  }

  private takeFields(body: Body): number {
    const { legacy, strictNullHandling } = this.settings
    const fields = readFields(body, legacy ? { ...QUERY_SETTINGS, charset: legacy } : QUERY_SETTINGS)
    for (let i = 0; i < fields.length; i += 2) {
      // This list does not tell `a` from `a=`.
      if ((strictNullHandling && fields[i + 1] === '') || !this.take(fields[i], fields[i + 1])) return i / 2
    }
    return ALL
  }

  /** Refuses a field whose meaning depends on which of its characters were escaped. */
  private take(name: string, value: string | undefined): boolean {
    if (value === undefined) this.add(name, this.noValue())
    else if (this.hasEscapedCommas && value.includes(',')) return false
    else if (endsInBrackets(name) && value.includes(']=')) return false
    else this.add(name, splitCommas(value, this.settings))
    return true
  }

  private add(name: string, value: unknown): void {
    if (!this.readsReferences) this.entries.add(name, value)
    else this.entries.add(name, Array.isArray(value) ? value.map(decodeReferences) : decodeReferences(value))
  }

  private noValue(): string | null {
    return this.settings.strictNullHandling ? null : ''
  }

  private decodeValue(text: string): unknown {
    const value = splitCommas(text, this.settings)
    return Array.isArray(value) ? value.map((item) => this.decode(item, 'value')) : this.decode(value, 'value')
  }

  private decode(text: string, type: 'key' | 'value'): unknown {
    const { decoder, legacy } = this.settings
    if (decoder) return decoder(text, defaultDecoder, this.charset, type)
    if (legacy) return legacy.decode(text, 0, text.length, QUERY_SETTINGS.rule)
    return defaultDecoder(text, undefined, this.charset)
  }
}

/** The first `=`, unless it stands between brackets as in `price[>=]=5`. */
function nameEnd(part: string): number {
  const equals = part.indexOf('=')
  if (equals < 0 || !part.includes('=', equals + 1)) return equals
  if (!endsInBrackets(part.slice(0, equals).replace(/%5[BD]/gi, unescape))) return equals
  const close = part.slice(equals).search(/(?:\]|%5D)=/i)
  return close < 0 ? equals : part.indexOf('=', equals + close)
}

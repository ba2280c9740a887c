// What the options of `parse` and `stringify` share. As in qs, most options of a wrong type count as absent.
import { ownOptions } from '../../codec/options/arguments.ts'
import type { QsCharset } from './types.ts'

export const UTF8_LABEL = 'utf-8'
export const LATIN1_LABEL = 'iso-8859-1'

/** The options, without anything that they inherit from a polluted Object.prototype. */
export function readable<Options extends object>(options: Options): Options {
  return inheritsAnOption({}) ? ownOptions(options) : options
}

/** Each name is tested literally, because V8 then answers from the object's shape, far faster than in a loop. */
function inheritsAnOption(o: object): boolean {
  // biome-ignore format: several to a row
  return (
    'addQueryPrefix' in o || 'allowDots' in o || 'allowEmptyArrays' in o || 'allowPrototypes' in o ||
    'allowSparse' in o || 'arrayFormat' in o || 'arrayLimit' in o || 'charset' in o || 'charsetSentinel' in o ||
    'comma' in o || 'commaRoundTrip' in o || 'decodeDotInKeys' in o || 'decoder' in o || 'delimiter' in o ||
    'depth' in o || 'duplicates' in o || 'encode' in o || 'encodeDotInKeys' in o || 'encoder' in o ||
    'encodeValuesOnly' in o || 'filter' in o || 'format' in o || 'ignoreQueryPrefix' in o || 'indices' in o ||
    'interpretNumericEntities' in o || 'parameterLimit' in o || 'parseArrays' in o || 'plainObjects' in o ||
    'serializeDate' in o || 'skipNulls' in o || 'sort' in o || 'strictDepth' in o || 'strictMerge' in o ||
    'strictNullHandling' in o || 'throwOnLimitExceeded' in o
  )
}

// Programs match on the messages of qs's errors, so those that its README or its tests pin are kept.

export function checkedFlag(value: unknown, option: string): boolean {
  if (value === undefined || typeof value === 'boolean') return value === true
  throw new TypeError(`\`${option}\` option must be a boolean`)
}

export function checkedCallback<Callback>(value: Callback | undefined, role: string): Callback | undefined {
  if (value === undefined || value === null) return undefined
  if (typeof value === 'function') return value
  throw new TypeError(`${role} has to be a function.`)
}

export function checkedCharset(charset: unknown = UTF8_LABEL): QsCharset {
  if (charset === UTF8_LABEL || charset === LATIN1_LABEL) return charset
  throw new TypeError('The charset option must be either utf-8, iso-8859-1, or undefined')
}

export function numberOr(value: unknown, fallback: number): number {
  return typeof value === 'number' ? value : fallback
}

/** What a page in each charset sends for `utf8=✓`. */
export const SENTINELS = { [UTF8_LABEL]: 'utf8=%E2%9C%93', [LATIN1_LABEL]: 'utf8=%26%2310003%3B' }

import type { LegacyCodec } from '../../../codec/legacy/option.ts'
import { tagOf } from '../../../codec/options/arguments.ts'
import { FOR_QS, refuseShapeOptions } from '../../shape-options.ts'
import { checkedCallback, checkedCharset, checkedFlag, numberOr, readable } from '../options.ts'
import type { ParseOptions } from '../types.ts'

/** Checked options, with the defaults filled in. */
export type ParseSettings = ReturnType<typeof parseSettings>

export const DEFAULT_DEPTH = 5
export const DEFAULT_ARRAY_LIMIT = 20
export const DEFAULT_PARAMETER_LIMIT = 1000

export function parseSettings(given: ParseOptions) {
  refuseShapeOptions(given, FOR_QS)
  const options = readable(given)
  const { allowDots, arrayLimit, delimiter, depth, duplicates = 'combine' } = options
  if (duplicates !== 'combine' && duplicates !== 'first' && duplicates !== 'last') {
    throw new TypeError('The option "duplicates" must be one of combine, first, last')
  }
  const decodeDotInKeys = checkedFlag(options.decodeDotInKeys, 'decodeDotInKeys')
  const throwOnLimitExceeded = checkedFlag(options.throwOnLimitExceeded, 'throwOnLimitExceeded')
  const splits = typeof delimiter === 'string' || (delimiter !== undefined && tagOf(delimiter) === 'RegExp')
  return {
    allowDots: allowDots === undefined ? decodeDotInKeys : Boolean(allowDots),
    allowEmptyArrays: checkedFlag(options.allowEmptyArrays, 'allowEmptyArrays'),
    allowPrototypes: options.allowPrototypes === true,
    allowSparse: options.allowSparse === true,
    arrayLimit: numberOr(arrayLimit, DEFAULT_ARRAY_LIMIT),
    charset: checkedCharset(options.charset),
    charsetSentinel: options.charsetSentinel === true,
    comma: options.comma === true,
    decodeDotInKeys,
    decoder: checkedCallback(options.decoder, 'Decoder'),
    delimiter: splits ? delimiter : '&',
    depth: depth === false ? 0 : numberOr(depth, DEFAULT_DEPTH),
    duplicates,
    ignoreQueryPrefix: options.ignoreQueryPrefix === true,
    interpretNumericEntities: options.interpretNumericEntities === true,
    parameterLimit: numberOr(
      options.parameterLimit,
      throwOnLimitExceeded ? DEFAULT_PARAMETER_LIMIT : Infinity,
    ),
    parseArrays: options.parseArrays !== false,
    plainObjects: options.plainObjects === true,
    strictDepth: options.strictDepth === true,
    strictMerge: options.strictMerge !== false,
    strictNullHandling: options.strictNullHandling === true,
    throwOnLimitExceeded,

    // The rest is not among the options of qs.
    /** A list with no gaps stays a list past `arrayLimit`. */
    keepsLists: typeof arrayLimit !== 'number' && !throwOnLimitExceeded,
    /** The caller has set no limit on fields, so that of `parseForm` applies. */
    capsFields: typeof options.parameterLimit !== 'number' && !throwOnLimitExceeded,
    /** How many names may be too long for V8 to hash. Each is compared with all the others. */
    maxLongNames: 64,
    /** Reads the bytes in place of UTF-8. */
    legacy: undefined as LegacyCodec | undefined,
  }
}

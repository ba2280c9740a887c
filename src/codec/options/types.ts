import type { Charset } from '../legacy/option.ts'
import type { SetName } from './sets.ts'

/** What to do with bad input: refuse it, follow the URL Standard, or leave it as written. */
export type InvalidPolicy = 'throw' | 'replace' | 'keep'

interface CommonOptions {
  /** The characters that encoding leaves alone. Default `unreserved`. Decoding takes only `plus` from it. */
  set?: SetName
  /** ASCII characters to leave alone: not escaped by encoding, and not unescaped (nor is `%25`) by decoding. */
  keep?: string
  /** Space is `+`. When encoding, a real `+` is then always escaped. */
  plus?: boolean
  /** Default `throw`. */
  invalid?: InvalidPolicy
}

/** The options of every encoding call. */
export interface EncodeColumnOptions extends CommonOptions {
  /** ASCII characters to escape although the set leaves them. */
  escape?: string
  /** A valid `%XX` passes through as written; any other `%` becomes `%25`. */
  keepEscapes?: boolean
  /** The case of new hex digits. Default `upper`. */
  hex?: 'upper' | 'lower'
}

interface CommonDecodeOptions extends CommonOptions {
  /** Decodes for people to read: whatever could hide, break a line or drive a terminal stays escaped. */
  display?: boolean
}

interface CharsetOption {
  /** A legacy charset in place of UTF-8, from `percent-codec/charset`. */
  charset?: Charset
}

interface LinesOption {
  /** Each line is one value: LF and CRLF pass through, and an escaped CR or LF is not decoded. */
  lines?: boolean
}

interface BinaryOption {
  /** The result may be any bytes, not only UTF-8. Default true, but false for a column. */
  binary?: boolean
}

interface StreamOption {
  /** More input may follow, so an unfinished tail is left unread. */
  stream?: boolean
}

/** The options of `encode`. */
export interface EncodeOptions extends EncodeColumnOptions, CharsetOption {}
/** The options of `decode`. */
export interface DecodeOptions extends CommonDecodeOptions, CharsetOption {}
/** The options of `encodeBytes` and of the encoding streams. */
export interface EncodeBytesOptions extends EncodeColumnOptions, LinesOption {}
/** The options of `decodeBytes` and of the decoding streams. */
export interface DecodeBytesOptions extends CommonDecodeOptions, LinesOption, BinaryOption {}
/** The options of `encodeInto`. */
export interface EncodeIntoOptions extends EncodeBytesOptions, StreamOption {}
/** The options of `decodeInto`. */
export interface DecodeIntoOptions extends DecodeBytesOptions, StreamOption {}
/** The options of `decodeColumn`. */
export interface DecodeColumnOptions extends CommonDecodeOptions, BinaryOption {}

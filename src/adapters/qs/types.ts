// The types of the entry, which also gives them the names that they have in @types/qs.

/** A parsed form or query. */
export interface ParsedForm {
  [name: string]: undefined | string | ParsedForm | (string | ParsedForm)[]
}

/** The charsets that need no `decoder` or `encoder`. */
export type QsCharset = 'utf-8' | 'iso-8859-1'

/** Which characters `stringify` leaves alone, and whether a space is `%20` (RFC3986) or `+`. */
export type Format = 'RFC1738' | 'RFC3986' | 'WHATWG'

/** What a `decoder` is handed, to fall back on. */
export type DefaultDecoder = (text: string, decoder?: unknown, charset?: string, type?: string) => string

/** What an `encoder` is handed, to fall back on. */
export type DefaultEncoder = (
  value: unknown,
  encoder?: unknown,
  charset?: string,
  type?: string,
  format?: string,
) => string

// biome-ignore lint/suspicious/noExplicitAny: callbacks that are written for @types/qs name narrower types
type Anything = any

/** The options of `parse`, but for the two on dots. */
export interface ParseBaseOptions {
  /** `a[]` with no value is an empty list. */
  allowEmptyArrays?: boolean | undefined
  /** Keeps names that Object.prototype has too, such as `toString`. Never `__proto__`. */
  allowPrototypes?: boolean | undefined
  /** Leaves the gaps between indices open. */
  allowSparse?: boolean | undefined
  /** A longer list, or a higher index, makes an object. By default only an index from 20 up, after a gap, does. */
  arrayLimit?: number | undefined
  /** Default `utf-8`. */
  charset?: QsCharset | undefined
  /** Lets a field `utf8=✓` choose the charset, and leaves that field out. */
  charsetSentinel?: boolean | undefined
  /** A raw comma separates the items of a list. */
  comma?: boolean | undefined
  /** Decodes each name and value. A name for which it gives `null` is left out. */
  decoder?:
    | ((text: string, fallback: DefaultDecoder, charset: string, type: 'key' | 'value') => Anything)
    | undefined
  /** Default `&`. */
  delimiter?: string | RegExp | undefined
  /** The most pairs of brackets. What lies deeper becomes one literal key. Default 5. */
  depth?: number | false | undefined
  /** What a repeated name holds. Default `combine`. */
  duplicates?: 'combine' | 'first' | 'last' | undefined
  /** Drops one leading `?`. */
  ignoreQueryPrefix?: boolean | undefined
  /** Decodes references such as `&#9786;` in ISO-8859-1 values. */
  interpretNumericEntities?: boolean | undefined
  /** Drops the fields after so many. By default none is dropped. */
  parameterLimit?: number | undefined
  /** With false, brackets make only objects. */
  parseArrays?: boolean | undefined
  /** Makes objects that inherit nothing. */
  plainObjects?: boolean | undefined
  /** Throws a RangeError for a name that lies deeper than `depth`. */
  strictDepth?: boolean | undefined
  /** With false, a plain value that meets an object becomes a key of it. */
  strictMerge?: boolean | undefined
  /** A name with no `=` holds `null`. */
  strictNullHandling?: boolean | undefined
  /** Throws a RangeError past `parameterLimit` (then 1,000 by default) or `arrayLimit` (20). */
  throwOnLimitExceeded?: boolean | undefined
}

/** The options of `parse` on dots. */
export interface ParseDotOptions {
  /** `a.b` means `a[b]`. */
  allowDots?: boolean | undefined
  /** `%2E` in a decoded name is a dot within a key. It is also the default of `allowDots`. */
  decodeDotInKeys?: boolean | undefined
}

/** All that `parse` takes. */
export type ParseOptions = ParseBaseOptions & ParseDotOptions

/** The options of `stringify`, but for the two on dots. */
export interface StringifyBaseOptions {
  /** Starts with `?`, unless there is no field. */
  addQueryPrefix?: boolean | undefined
  /** Writes an empty list as `a[]`. */
  allowEmptyArrays?: boolean | undefined
  /** `a[0]=x` (the default), `a[]=x`, `a=x&a=y` or `a=x,y`. */
  arrayFormat?: 'indices' | 'brackets' | 'repeat' | 'comma' | undefined
  /** Default `utf-8`. */
  charset?: QsCharset | undefined
  /** Starts with a field `utf8=✓`, in the charset. */
  charsetSentinel?: boolean | undefined
  /** In the format `comma`, writes a list of one item as `a[]=x`. */
  commaRoundTrip?: boolean | undefined
  /** Default `&`. */
  delimiter?: string | undefined
  /** Throws a RangeError for a value that nests deeper. */
  depth?: number | undefined
  /** With false, nothing is escaped. */
  encode?: boolean | undefined
  /** Encodes each name and value. */
  encoder?:
    | ((
        value: Anything,
        fallback: DefaultEncoder,
        charset: string,
        type: 'key' | 'value',
        format: Format,
      ) => string)
    | undefined
  /** Leaves names as they are. */
  encodeValuesOnly?: boolean | undefined
  /** The keys to write at every level, or a function that gives the value to write for each name. */
  filter?: readonly (string | number)[] | ((name: string, value: Anything) => Anything) | undefined
  /** Default `RFC3986`. */
  format?: Format | undefined
  /** With false, the default of `arrayFormat` is `repeat`. */
  indices?: boolean | undefined
  /** By default a date is ISO text. */
  serializeDate?: ((date: Date) => string) | undefined
  /** Leaves out what is `null`. */
  skipNulls?: boolean | undefined
  /** Orders the keys at every level. */
  sort?: ((a: string, b: string) => number) | undefined
  /** Writes `null` as a name with no `=`. */
  strictNullHandling?: boolean | undefined
}

/** The options of `stringify` on dots. */
export interface StringifyDotOptions {
  /** Writes `a.b` for `a[b]`. */
  allowDots?: boolean | undefined
  /** Writes a dot within a key as `%2E`, before encoding. It is also the default of `allowDots`. */
  encodeDotInKeys?: boolean | undefined
}

/** All that `stringify` takes. */
export type StringifyOptions = StringifyBaseOptions & StringifyDotOptions

// The functions take more than @types/qs knows of. The types below are as narrow as its own, so that each can be
// assigned to the other.

/** The type argument of the options: whether `allowDots` is set. */
export type BooleanOptional = boolean | undefined

type DotOptions<Dots extends BooleanOptional, InKeys extends string> = Dots extends true
  ? { allowDots?: Dots } & { [Name in InKeys]?: boolean }
  : { allowDots?: boolean } & { [Name in InKeys]?: false }

/** The options of `parse` on dots, as in @types/qs. */
export type StockParseDotOptions<Dots extends BooleanOptional> = DotOptions<Dots, 'decodeDotInKeys'>

/** The options of `parse`, as in @types/qs. */
export type StockParseOptions<Dots extends BooleanOptional = undefined> = ParseBaseOptions &
  StockParseDotOptions<Dots>

/** The options of `stringify` but for the two on dots, as in @types/qs. */
export interface StockStringifyBaseOptions
  extends Omit<StringifyBaseOptions, 'encoder' | 'filter' | 'format'> {
  /** Encodes each name and value. */
  encoder?:
    | ((value: Anything, fallback: DefaultEncoder, charset: string, type: 'key' | 'value') => string)
    | undefined
  /** The keys to write at every level, or a function that gives the value to write for each name. */
  filter?: (string | number)[] | ((name: string, value: Anything) => Anything) | undefined
  /** Default `RFC3986`. */
  format?: Exclude<Format, 'WHATWG'> | undefined
}

/** The options of `stringify` on dots, as in @types/qs. */
export type StockStringifyDotOptions<Dots extends BooleanOptional> = DotOptions<Dots, 'encodeDotInKeys'>

/** The options of `stringify`, as in @types/qs. */
export type StockStringifyOptions<Dots extends BooleanOptional = undefined> = StockStringifyBaseOptions &
  StockStringifyDotOptions<Dots>

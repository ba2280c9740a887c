// Replaces the package `qs`. It follows release 6.17.2, from its README and its behaviour.
import { parse } from './parse/parse.ts'
import { formats } from './stringify/encode.ts'
import { stringify } from './stringify/stringify.ts'
import type * as types from './types.ts'

export type {
  BooleanOptional,
  DefaultDecoder as defaultDecoder,
  DefaultEncoder as defaultEncoder,
  ParseBaseOptions as IParseBaseOptions,
  ParsedForm as ParsedQs,
  ParseOptions,
  StockParseDotOptions as IParseDynamicOptions,
  StockParseOptions as IParseOptions,
  StockStringifyBaseOptions as IStringifyBaseOptions,
  StockStringifyDotOptions as IStringifyDynamicOptions,
  StockStringifyOptions as IStringifyOptions,
  StringifyOptions,
} from './types.ts'
export { formats, parse, stringify }

/** What `require('qs')` gives. */
const qs = { formats, parse, stringify }

/** For `qs.ParsedQs` and the like, after a default import. */
declare namespace qs {
  export type BooleanOptional = boolean | undefined
  export type defaultDecoder = types.DefaultDecoder
  export type defaultEncoder = types.DefaultEncoder
  export type IParseBaseOptions = types.ParseBaseOptions
  export type IParseDynamicOptions<Dots extends BooleanOptional> = types.StockParseDotOptions<Dots>
  export type IParseOptions<Dots extends BooleanOptional = undefined> = types.StockParseOptions<Dots>
  export type IStringifyBaseOptions = types.StockStringifyBaseOptions
  export type IStringifyDynamicOptions<Dots extends BooleanOptional> = types.StockStringifyDotOptions<Dots>
  export type IStringifyOptions<Dots extends BooleanOptional = undefined> = types.StockStringifyOptions<Dots>
  export type ParsedQs = types.ParsedForm
}

export default qs

// Replaces the package `qs`. It follows release 6.17.2, from its README and its behaviour.
import { parse } from './parse/parse.ts'
import { formats } from './stringify/encode.ts'
import { stringify } from './stringify/stringify.ts'
import type * as types from './types.ts'

export type {
  DefaultDecoder as defaultDecoder,
  DefaultEncoder as defaultEncoder,
  ParseBaseOptions as IParseBaseOptions,
  ParsedForm as ParsedQs,
  StringifyBaseOptions as IStringifyBaseOptions,
} from './types.ts'
export { formats, parse, stringify }

/** The type argument that the options have in @types/qs. Here it changes nothing. */
export type BooleanOptional = boolean | undefined
/** The options of `parse`. */
export type IParseOptions<_Dots extends BooleanOptional = undefined> = types.ParseOptions
/** The options of `parse` on dots. */
export type IParseDynamicOptions<_Dots extends BooleanOptional> = types.ParseDotOptions
/** The options of `stringify`. */
export type IStringifyOptions<_Dots extends BooleanOptional = undefined> = types.StringifyOptions
/** The options of `stringify` on dots. */
export type IStringifyDynamicOptions<_Dots extends BooleanOptional> = types.StringifyDotOptions

/** What `require('qs')` gives. */
const qs = { formats, parse, stringify }

/** For `qs.ParsedQs` and the like, after a default import. */
declare namespace qs {
  export type BooleanOptional = boolean | undefined
  export type defaultDecoder = types.DefaultDecoder
  export type defaultEncoder = types.DefaultEncoder
  export type IParseBaseOptions = types.ParseBaseOptions
  export type IParseDynamicOptions<_Dots extends BooleanOptional> = types.ParseDotOptions
  export type IParseOptions<_Dots extends BooleanOptional = undefined> = types.ParseOptions
  export type IStringifyBaseOptions = types.StringifyBaseOptions
  export type IStringifyDynamicOptions<_Dots extends BooleanOptional> = types.StringifyDotOptions
  export type IStringifyOptions<_Dots extends BooleanOptional = undefined> = types.StringifyOptions
  export type ParsedQs = types.ParsedForm
}

export default qs

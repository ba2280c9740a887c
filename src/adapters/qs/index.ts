// Replaces the package `qs`. It follows release 6.17.2, from its README and its behaviour.
import { parse } from './parse/parse.ts'
import { formats } from './stringify/encode.ts'
import { stringify } from './stringify/stringify.ts'
import type * as types from './types.ts'

export type {
  BooleanOptional,
  defaultDecoder,
  defaultEncoder,
  IParseBaseOptions,
  IParseDynamicOptions,
  IParseOptions,
  IStringifyBaseOptions,
  IStringifyDynamicOptions,
  IStringifyOptions,
  ParsedQs,
} from './types.ts'
export { formats, parse, stringify }

/** What `require('qs')` gives. */
const qs = { formats, parse, stringify }

/** For `qs.ParsedQs` and the like, after a default import. */
declare namespace qs {
  export type BooleanOptional = types.BooleanOptional
  export type defaultDecoder = types.defaultDecoder
  export type defaultEncoder = types.defaultEncoder
  export type IParseBaseOptions = types.IParseBaseOptions
  export type IParseDynamicOptions<Dots extends BooleanOptional> = types.IParseDynamicOptions<Dots>
  export type IParseOptions<Dots extends BooleanOptional = undefined> = types.IParseOptions<Dots>
  export type IStringifyBaseOptions = types.IStringifyBaseOptions
  export type IStringifyDynamicOptions<Dots extends BooleanOptional> = types.IStringifyDynamicOptions<Dots>
  export type IStringifyOptions<Dots extends BooleanOptional = undefined> = types.IStringifyOptions<Dots>
  export type ParsedQs = types.ParsedQs
}

export default qs

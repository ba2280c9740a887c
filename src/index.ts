export { decodeAll, encodeAll } from './codec/arrays.ts'
export { decodeBytes, decodeInto, encodeBytes, encodeInto, type IntoResult } from './codec/bytes.ts'
export {
  type Column,
  type ConvertedColumn,
  decodeColumn,
  encodeColumn,
  type Offsets,
} from './codec/columns.ts'
export { type ErrorCode, PercentError } from './codec/errors.ts'
export type { Charset } from './codec/legacy/option.ts'
export type { SetName } from './codec/options/sets.ts'
export type {
  DecodeBytesOptions,
  DecodeColumnOptions,
  DecodeIntoOptions,
  DecodeOptions,
  EncodeBytesOptions,
  EncodeColumnOptions,
  EncodeIntoOptions,
  EncodeOptions,
  InvalidPolicy,
} from './codec/options/types.ts'
export { DecodeStream, EncodeStream } from './codec/stream/web.ts'
export { decode, encode } from './codec/strings.ts'
export { decodeURI, decodeURIComponent, encodeURI, encodeURIComponent } from './codec/twins.ts'
export { type EngineInfo, engine } from './engine/index.ts'
export type { FlatForm } from './form/fields.ts'
export type { FormValue } from './form/flatten.ts'
export type { NestedForm, NestedValue } from './form/nested/tree.ts'
export { parseForm, parseFormEntries } from './form/parse.ts'
export type { FormEntriesOptions, FormOptions } from './form/settings.ts'
export { type FormStreamOptions, streamFormEntries } from './form/stream.ts'
export { type StringifyOptions, stringifyForm } from './form/stringify.ts'
export * from './http/fetch.ts'
export * from './url/index.ts'

export * from './incoming.ts'
export type { DecodeStreamOptions, EncodeStreamOptions } from './records.ts'
export * from './rows.ts'
export { createDecodeStream, createEncodeStream } from './streams.ts'

export * from './incoming.ts'
export type { DecodeStreamOptions, EncodeStreamOptions } from './records.ts'
export { createDecodeStream, createEncodeStream } from './streams.ts'

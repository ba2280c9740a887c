export * from './incoming.ts'
export { createDecodeStream, createEncodeStream } from './streams.ts'

export { createDecodeStream, createEncodeStream } from './streams.ts'

export { bytes, columns, into } from './bytes.ts'
export { formStreams, forms, nesting, stringify } from './forms.ts'
export { nodeStreams, webStreams } from './streams.ts'
export { charsets, decode, encode, twins } from './strings.ts'

// Every public call that takes bytes, with an input for it and the result that the built-ins give.
import * as codec from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { createDecodeStream, createEncodeStream } from 'percent-codec/node'
import { text, WINDOW } from '../support/helpers.ts'

/** Within a vector, within the window, and across it. */
export const SIZES = [1, 40, WINDOW / 4]

export async function all(iterable) {
  const items = []
  for await (const item of iterable) items.push(item)
  return items
}

const joined = async (stream) => text(Buffer.concat(await all(stream)))

const into = (convert) => (source, length) => {
  const target = new Uint8Array(length * 3)
  return text(target.subarray(0, convert(source, target).written))
}

const column = (convert) => (values, length) =>
  text(convert({ values, offsets: Int32Array.of(0, length), length: 1 }).values)

const ENCODERS = {
  encodeBytes: (source) => text(codec.encodeBytes(source)),
  encodeInto: into(codec.encodeInto),
  encodeColumn: column(codec.encodeColumn),
  EncodeStream: (source) => joined(ReadableStream.from([source]).pipeThrough(new codec.EncodeStream())),
  createEncodeStream: (source) => joined(createEncodeStream().end(source)),
}

const DECODERS = {
  decodeBytes: (source) => text(codec.decodeBytes(source)),
  'decodeBytes with display': (source) => text(codec.decodeBytes(source, { display: true })),
  decodeInto: into(codec.decodeInto),
  decodeColumn: column(codec.decodeColumn),
  DecodeStream: (source) => joined(ReadableStream.from([source]).pipeThrough(new codec.DecodeStream())),
  createDecodeStream: (source) => joined(createDecodeStream().end(source)),
}

const PARSERS = {
  parseForm: (source) => codec.parseForm(source).a,
  'parseForm with nested': (source) => codec.parseForm(source, { nested: true }).a,
  'parseForm with a charset': (source) =>
    text(Buffer.from(codec.parseForm(source, { charset: charset('latin1') }).a, 'latin1')),
  parseFormEntries: (source) => codec.parseFormEntries(source)[0][1],
  streamFormEntries: async (source) => (await all(codec.streamFormEntries([source])))[0][1],
}

const plain = (size) => 'é a/'.repeat(size)
const encoded = (size) => encodeURIComponent(plain(size))

const listed = (calls, input, expected) =>
  Object.entries(calls).map(([name, call]) => ({ name, call, input, expected }))

/** `call(bytes, length)` takes the UTF-8 of `input(size)`, and gives or promises `expected(size)`. */
export const BYTE_CALLS = [
  ...listed(ENCODERS, plain, encoded),
  ...listed(DECODERS, encoded, plain),
  ...listed(PARSERS, (size) => `a=${encoded(size)}`, plain),
]

/** Fills each area of the engine's memory with copies of a word. */
export function flood(word = '%41&\n') {
  const filler = `${word}é`.repeat(WINDOW / (word.length + 2))
  codec.encode(filler)
  codec.decode(filler, { invalid: 'keep' })
  codec.decodeBytes(Buffer.from(filler), { invalid: 'keep' })
  codec.parseForm(filler, { maxNameLength: Infinity })
}

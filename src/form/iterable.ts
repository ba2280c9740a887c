import { kindOf } from '../codec/options/arguments.ts'

type Chunk = string | Uint8Array

export type Chunks = AsyncIterable<Chunk> | Iterable<Chunk> | ReadableStream<Chunk>

/** Checks that `for await` can read the chunks. Not every runtime's ReadableStream is iterable. */
export function iterable(chunks: Chunks): Chunks {
  if (typeof chunks === 'object' && chunks !== null && !ArrayBuffer.isView(chunks)) {
    const source = chunks as Partial<AsyncIterable<Chunk> & Iterable<Chunk> & ReadableStream<Chunk>>
    if (source[Symbol.asyncIterator] || source[Symbol.iterator]) return chunks
    if (source.getReader) return readChunks(source.getReader())
  }
  throw new TypeError(`The chunks must be an async iterable or a ReadableStream, not ${kindOf(chunks)}`)
}

async function* readChunks(reader: ReadableStreamDefaultReader<Chunk>): AsyncGenerator<Chunk> {
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value
  } finally {
    await reader.cancel()
  }
}

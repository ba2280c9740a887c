import { UsageError } from '../errors.ts'
import { CHUNK_SIZE, type Filter } from '../filters/filter.ts'
import type { Sink } from './input.ts'

/** Gives a function that puts a conversion to UTF-8 in front of a filter. Without `strict`, bad bytes become U+FFFD. */
export async function transcoder(label: string, strict: boolean): Promise<(filter: Filter) => Sink> {
  // Node's own TextDecoder is wrong for windows-1252 and for several East Asian encodings.
  const { TextDecoder, normalizeEncoding } = await import('@exodus/bytes/encoding.js')
  const encoding = normalizeEncoding(label)
  if (encoding === null || encoding === 'replacement') {
    throw new UsageError(
      '--encoding must be a label of the Encoding Standard, such as windows-1252 or utf-16le',
    )
  }
  if (encoding === 'utf-8') return (filter) => filter

  const space = Buffer.allocUnsafe(CHUNK_SIZE)
  return (filter) => {
    // One decoder knows that there is a bad byte, and the other shows where.
    const judge = new TextDecoder(encoding, { fatal: true })
    const decoder = new TextDecoder(encoding, { ignoreBOM: true })
    function pass(chunk: Uint8Array, stream: boolean): void {
      const text = decoder.decode(chunk, { stream })
      try {
        if (strict) judge.decode(chunk, { stream })
      } catch {
        filter.write(Buffer.from(text.slice(0, text.indexOf('\ufffd'))))
        filter.fail(`The text is not ${encoding}; use another --encoding, or --invalid replace for U+FFFD`)
      }
      filter.write(Buffer.from(text))
    }
    return {
      space: () => space,
      write: (chunk) => pass(chunk, true),
      end() {
        pass(new Uint8Array(0), false)
        filter.end()
      },
    }
  }
}

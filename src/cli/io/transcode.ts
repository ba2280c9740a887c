import { ENCODING, REPLACE } from '../../records/errors.ts'
import { CHUNK_SIZE, type Filter } from '../../records/filter.ts'
import { UsageError } from '../errors.ts'

/** Stands in front of a filter, and converts its input to UTF-8. */
export type Transcoding = Pick<Filter, 'space' | 'write' | 'end'>

/** Takes the next bytes. With `stream`, more follow. */
type Pass = (chunk: Uint8Array, stream: boolean) => void

/** Gives a function that puts a conversion to UTF-8 in front of a filter. Without `strict`, bad bytes become U+FFFD. */
export async function transcoder(
  label: string,
  strict: boolean,
): Promise<((filter: Filter) => Transcoding) | undefined> {
  // Node's own TextDecoder is wrong for windows-1252 and for several East Asian encodings.
  const { TextDecoder, getBOMEncoding, normalizeEncoding } = await import('../../codec/legacy/tables.ts')
  const encoding = normalizeEncoding(label)
  if (encoding === null || encoding === 'replacement') {
    throw new UsageError(
      '--encoding must be a label of the Encoding Standard, such as windows-1252 or utf-16le',
    )
  }
  if (encoding === 'utf-8') return undefined

  function converter(filter: Filter, name: string): Pass {
    // The fatal decoder detects a bad byte. The other one writes U+FFFD for it, which shows where it is.
    const judge = new TextDecoder(name, { fatal: true })
    const decoder = new TextDecoder(name, { ignoreBOM: true })
    return (chunk, stream) => {
      const text = decoder.decode(chunk, { stream })
      try {
        if (strict) judge.decode(chunk, { stream })
      } catch {
        filter.write(Buffer.from(text.slice(0, text.indexOf('\ufffd'))))
        filter.fail('INVALID_CHARSET', `The text is not ${name}`, [ENCODING, REPLACE])
      }
      filter.write(Buffer.from(text))
    }
  }

  const space = Buffer.allocUnsafe(CHUNK_SIZE)
  return (filter) => {
    // A byte order mark overrules the label: https://encoding.spec.whatwg.org/#decode
    let head = Buffer.alloc(0)
    let pass: Pass = (chunk, stream) => {
      head = Buffer.concat([head, chunk])
      const mayBeMark = head.length === 0 || (head.length < 3 && head[0] >= 0xef)
      if (stream && mayBeMark) return
      pass = converter(filter, getBOMEncoding(head) ?? encoding)
      pass(head, stream)
    }
    return {
      space: () => space,
      write: (chunk) => pass(chunk, true),
      end() {
        pass(new Uint8Array(0), false)
        return filter.end()
      },
    }
  }
}

import { loneSurrogate } from '../codec/errors.ts'
import { checkLimit, ownOptions } from '../codec/options/arguments.ts'
import { type Chunk, ChunkReader } from '../codec/stream/chunks.ts'
import { utf8Text } from '../codec/stream/utf8.ts'
import { AMPERSAND } from '../engine/ascii.ts'
import { ByteList } from '../engine/byte-list.ts'
import { REPLACE, WINDOW } from '../engine/flags.ts'
import { asFormError, formError } from './errors.ts'
import type { Fields } from './fields.ts'
import { type Chunks, iterable } from './iterable.ts'
import { readInto } from './read.ts'
import { ENTRIES_OPTIONS, type FormEntriesOptions, type FormSettings, formSettings } from './settings.ts'

/** The options of `streamFormEntries`. */
export interface FormStreamOptions extends FormEntriesOptions {
  /** No limit by default, since only one field is held. */
  maxFields?: number
  /** The most bytes in one field as it is sent, name included. Default 16 MiB. */
  maxFieldBytes?: number
}

/**
 * Gives a form's `[name, value]` pairs as they arrive, holding one field at a time. The pairs and
 * errors do not depend on the chunking.
 *
 * @throws {PercentError} with an HTTP `status`, when a limit is passed
 */
export function streamFormEntries(
  chunks: Chunks,
  options?: FormStreamOptions,
): AsyncGenerator<[string, string], void> {
  const settings = formSettings(options, [...ENTRIES_OPTIONS, 'maxFieldBytes'])
  const { maxFields = Number.POSITIVE_INFINITY, maxFieldBytes = 16 * 2 ** 20 } = ownOptions(options)
  const splitter = new FieldSplitter({ ...settings, maxFields }, checkLimit(maxFieldBytes, 'maxFieldBytes'))
  return entries(iterable(chunks), splitter)
}

async function* entries(chunks: Chunks, splitter: FieldSplitter): AsyncGenerator<[string, string], void> {
  for await (const chunk of chunks) for (const entry of splitter.write(chunk)) yield entry
  for (const entry of splitter.end()) yield entry
}

/** Parses the fields that are complete, and holds on to the one that is not. */
class FieldSplitter {
  private readonly reader: ChunkReader
  private readonly held = new ByteList()
  /** The stream offset of the held bytes, which counts UTF-16 units if they came as strings. */
  private heldOffset = 0
  private asText = false
  private count = 0

  constructor(
    private readonly settings: FormSettings,
    private readonly maxFieldBytes: number,
  ) {
    this.reader = new ChunkReader((settings.rule.flags & REPLACE) !== 0)
  }

  *write(input: string | Uint8Array): Generator<[string, string]> {
    for (const chunk of this.reader.read(input)) yield* this.add(chunk, typeof input === 'string')
  }

  *end(): Generator<[string, string]> {
    for (const chunk of this.reader.end()) yield* this.add(chunk, true)
    yield* this.parse()
  }

  private *add({ bytes, end, cutShort }: Chunk, asText: boolean): Generator<[string, string]> {
    // Pieces are so short that no field within one can pass the limit. Only the held field needs checking.
    const step = Math.min(WINDOW, this.maxFieldBytes + 1)
    for (let at = 0; at < bytes.length; at += step) {
      this.asText = asText && (this.asText || this.held.length === 0)
      const piece = bytes.subarray(at, at + step)
      const first = piece.indexOf(AMPERSAND)
      if (this.held.length + (first < 0 ? piece.length : first) > this.maxFieldBytes) {
        const reason = `A field is longer than ${this.maxFieldBytes} bytes (maxFieldBytes)`
        throw formError('TOO_LARGE', reason, this.heldOffset)
      }
      const rest = first < 0 ? 0 : piece.lastIndexOf(AMPERSAND) + 1
      this.held.append(piece.subarray(0, rest))
      if (rest > 0) yield* this.parse()
      this.held.append(piece.subarray(rest))
    }
    if (cutShort) throw asFormError(loneSurrogate(end), (offset) => offset)
  }

  private *parse(): Generator<[string, string]> {
    const body = this.asText ? utf8Text(this.held.view()) : this.held.view()
    const fields: Fields = []
    let failure: unknown
    try {
      readInto(fields, body, this.settings, this.settings.maxFields - this.count)
    } catch (error) {
      failure = asFormError(error, (offset) => this.heldOffset + offset)
    }
    this.count += fields.length / 2
    this.heldOffset += body.length
    this.held.length = 0
    for (let i = 0; i < fields.length; i += 2) yield [fields[i], fields[i + 1]]
    if (failure) throw failure
  }
}

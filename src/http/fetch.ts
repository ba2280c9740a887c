import { byteLength, kindOf } from '../codec/options/arguments.ts'
import { utf8Bytes } from '../codec/stream/utf8.ts'
import { formError } from '../form/errors.ts'
import type { FieldValue } from '../form/fields.ts'
import type { FlatResult, NestedForm, NestedResult } from '../form/results.ts'
import type { Duplicates } from '../form/shape.ts'
import { alreadyRead, BodyBytes, corrupt, endedEarly } from './body.ts'
import { checkCoding, contentCoding } from './headers.ts'
import { type ReaderOptions, type ReadFormOptions, type ReadValue, readRequestForm } from './request.ts'

export type { ReadFormOptions }

/** What every DecompressionStream knows. */
const CODINGS = ['gzip', 'deflate']
/** A runtime may inflate all of a chunk at once, and a byte can stand for a thousand. */
const INFLATE_STEP = 2048

/**
 * Reads the form in a Fetch `Request` as `parseForm` does, in its declared charset and content encoding.
 *
 * @throws {PercentError} with an HTTP `status`: 400, 403, 413 or 415
 */
export function readForm<
  Multipart extends boolean = false,
  List extends string = never,
  Rule extends Duplicates = 'list',
>(
  request: Request,
  options?: ReaderOptions<Uint8Array<ArrayBuffer>, Multipart, List, Rule> & { nested?: false },
): Promise<FlatResult<ReadValue<Multipart>, List, Rule>>
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function readForm<Multipart extends boolean = false, List extends string = never>(
  request: Request,
  options?: ReaderOptions<Uint8Array<ArrayBuffer>, Multipart, List>,
): Promise<NestedResult<ReadValue<Multipart>, List>>
export async function readForm(
  request: Request,
  options?: ReaderOptions<Uint8Array<ArrayBuffer>>,
): Promise<NestedForm<FieldValue>> {
  if (typeof request?.headers?.get !== 'function') {
    throw new TypeError(`The request must be a Fetch Request (c.req.raw in Hono), not ${kindOf(request)}`)
  }
  return readRequestForm(request.headers.get('content-type') ?? '', options, (maxBytes) =>
    readBody(request, maxBytes),
  )
}

async function readBody(request: Request, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  const { headers } = request
  const coding = contentCoding(headers.get('content-encoding'))
  checkCoding(coding, CODINGS)
  const sent = new BodyBytes(maxBytes, coding !== undefined)
  sent.expect(headers.get('content-length'))
  // This check must come after the others. On Node it starts the body's stream, which stalls the connection if unread.
  if (request.bodyUsed) throw alreadyRead('await c.req.formData() in Hono')
  const body = await (request.body?.getReader
    ? readAll(request.body, sent, endedEarly)
    : readAtOnce(request, sent))
  return (coding && body.length > 0 ? await inflate(body, coding, maxBytes) : body) as Uint8Array<ArrayBuffer>
}

/** For a Request that offers no stream, as in Firefox and React Native. */
async function readAtOnce(request: Request, bytes: BodyBytes): Promise<Uint8Array> {
  let whole: Uint8Array
  try {
    whole = new Uint8Array(await request.arrayBuffer())
  } catch (cause) {
    if (request.bodyUsed) throw endedEarly(cause)
    // Where there is no FileReader, whatwg-fetch gives a body that was a string only as text.
    whole = utf8Bytes(await request.text())
  }
  bytes.add(whole)
  return bytes.take()
}

async function inflate(body: Uint8Array, coding: string, maxBytes: number): Promise<Uint8Array> {
  const inflater = inflaterFor(coding)
  const inflated = await readAll(inSteps(body).pipeThrough(inflater), new BodyBytes(maxBytes), corrupt)
  // Deno reports no error for deflate data that is cut short.
  if (coding === 'deflate' && !endsInChecksum(body, inflated)) throw corrupt(undefined)
  return inflated
}

function inflaterFor(coding: string): DecompressionStream {
  try {
    // Next's edge runtime has one that only throws, and its build warns of the bare name.
    return new globalThis.DecompressionStream(coding as CompressionFormat)
  } catch {
    throw formError('UNSUPPORTED', 'This runtime cannot inflate a request that has a Content-Encoding')
  }
}

/** Adler-32: https://www.rfc-editor.org/rfc/rfc1950#section-2.2 */
function endsInChecksum(deflated: Uint8Array, inflated: Uint8Array): boolean {
  let low = 1
  let high = 0
  for (let i = 0; i < inflated.length; i++) {
    low = (low + inflated[i]) % 65_521
    high = (high + low) % 65_521
  }
  return [high >> 8, high & 0xff, low >> 8, low & 0xff].every((byte, i) => deflated.at(i - 4) === byte)
}

async function readAll(
  stream: ReadableStream<Uint8Array>,
  bytes: BodyBytes,
  failure: (cause: unknown) => Error,
): Promise<Uint8Array> {
  const reader = stream.getReader()
  const fail = (cause: unknown) => Promise.reject(failure(cause))
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(fail)
      if (done) return bytes.take()
      byteLength(value, 'A chunk of the request body')
      bytes.add(value)
    }
  } catch (error) {
    // Not awaited: cancelling one branch of a cloned request waits for the other.
    reader.cancel(error).catch(() => {})
    throw error
  }
}

function inSteps(bytes: Uint8Array): ReadableStream<BufferSource> {
  let at = 0
  return new ReadableStream({
    pull(controller) {
      controller.enqueue(bytes.slice(at, at + INFLATE_STEP))
      at += INFLATE_STEP
      if (at >= bytes.length) controller.close()
    },
  })
}

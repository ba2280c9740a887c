import { byteLength, kindOf } from '../codec/options/arguments.ts'
import type { FlatForm } from '../form/fields.ts'
import type { NestedForm } from '../form/nested/tree.ts'
import { alreadyRead, BodyBytes, corrupt, endedEarly } from './body.ts'
import { checkCoding, contentCoding } from './headers.ts'
import { type ReadFormOptions, readRequestForm } from './request.ts'

export type { ReadFormOptions }

/** What DecompressionStream knows on every runtime. */
const CODINGS = ['gzip', 'deflate']
/** A runtime may inflate all of a chunk at once, and a byte can stand for a thousand. */
const INFLATE_STEP = 2048

/**
 * Reads the form in a Fetch `Request` as `parseForm` does, in its declared charset and content encoding.
 *
 * @throws {PercentError} with an HTTP `status`: 400, 413 or 415
 */
export function readForm(request: Request, options?: ReadFormOptions & { nested?: false }): Promise<FlatForm>
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function readForm(request: Request, options?: ReadFormOptions): Promise<NestedForm>
export async function readForm(request: Request, options?: ReadFormOptions): Promise<NestedForm> {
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
  // Not sooner: on Node, asking starts the body's stream, and one that is left unread stalls the connection.
  if (request.bodyUsed) throw alreadyRead()
  let body = request.body ? await readAll(request.body, sent, endedEarly) : sent.take()
  if (coding && body.length > 0) {
    const inflated = inSteps(body).pipeThrough(new DecompressionStream(coding as CompressionFormat))
    body = await readAll(inflated, new BodyBytes(maxBytes), corrupt)
  }
  return body as Uint8Array<ArrayBuffer>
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

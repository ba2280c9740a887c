import type { IncomingMessage } from 'node:http'
import type { Http2ServerRequest } from 'node:http2'
import { Readable } from 'node:stream'
import { kindOf, ownOptions } from '../codec/options/arguments.ts'
import type { FieldValue } from '../form/fields.ts'
import type { FlatResult, NestedForm, NestedResult } from '../form/results.ts'
import type { Duplicates } from '../form/shape.ts'
import { alreadyRead, BodyBytes } from '../http/body.ts'
import { checkCoding, contentCoding } from '../http/headers.ts'
import { type ReaderOptions, type ReadValue, readRequestForm } from '../http/request.ts'
import { asBuffer } from '../records/buffer.ts'
import { CODINGS, inflate, KEPT_BODY, receive } from './body.ts'

/**
 * Reads the form in a node:http or node:http2 request as `parseForm` does, in its declared charset and content encoding.
 *
 * @throws {PercentError} with an HTTP `status`: 400, 403, 413 or 415
 */
export function readIncomingForm<
  Multipart extends boolean = false,
  List extends string = never,
  Rule extends Duplicates = 'list',
>(
  request: IncomingMessage | Http2ServerRequest,
  options?: ReaderOptions<Buffer, Multipart, List, Rule> & { nested?: false },
): Promise<FlatResult<ReadValue<Multipart>, List, Rule>>
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function readIncomingForm<Multipart extends boolean = false, List extends string = never>(
  request: IncomingMessage | Http2ServerRequest,
  options?: ReaderOptions<Buffer, Multipart, List>,
): Promise<NestedResult<ReadValue<Multipart>, List>>
export async function readIncomingForm(
  request: IncomingMessage | Http2ServerRequest,
  options?: ReaderOptions<Buffer>,
): Promise<NestedForm<FieldValue>> {
  if (typeof request?.pipe !== 'function' || !request.headers) {
    throw new TypeError(`The request must be an IncomingMessage of node:http, not ${kindOf(request)}`)
  }
  const { 'content-type': contentType = '', 'content-encoding': contentEncoding } = request.headers
  const coding = contentCoding(contentEncoding)
  return readRequestForm(contentType, options, async (maxBytes) => {
    checkCoding(coding, CODINGS)
    if (isStandIn(request)) throw alreadyRead(KEPT_BODY)
    const sent = await receive(request, new BodyBytes(maxBytes, coding !== undefined))
    if (sent.length === 0 && keepsBodyAside(request)) throw alreadyRead(KEPT_BODY)
    return asBuffer(coding ? await inflate(sent, coding, maxBytes) : sent)
  })
}

/** h3 and the adapters for serverless platforms make a request that only looks like a stream, and never has data. */
function isStandIn(request: IncomingMessage | Http2ServerRequest): boolean {
  const { readableEnded, headers } = request
  return readableEnded && !(request instanceof Readable) && headers['content-length'] !== '0'
}

/**
 * Whether a framework has stored the body on the request. The empty `body` that Express 4 always sets does not count.
 */
function keepsBodyAside(request: object): boolean {
  const { rawBody, body } = ownOptions<{ rawBody?: unknown; body?: unknown }>(request)
  return !isEmpty(rawBody) || !isEmpty(body)
}

function isEmpty(kept: unknown): boolean {
  if (typeof kept === 'string' || kept instanceof Uint8Array) return kept.length === 0
  return Object.keys(kept ?? {}).length === 0
}

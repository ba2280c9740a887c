import type { IncomingMessage } from 'node:http'
import type { Http2ServerRequest } from 'node:http2'
import { kindOf } from '../codec/options/arguments.ts'
import type { FlatForm } from '../form/fields.ts'
import type { NestedForm } from '../form/nested/tree.ts'
import { BodyBytes } from '../http/body.ts'
import { checkCoding, contentCoding } from '../http/headers.ts'
import { type ReadFormOptions, readRequestForm } from '../http/request.ts'
import { asBuffer } from '../records/buffer.ts'
import { CODINGS, inflate, receive } from './body.ts'

/**
 * Reads the form in a node:http or node:http2 request as `parseForm` does, in its declared charset and content encoding.
 *
 * @throws {PercentError} with an HTTP `status`: 400, 413 or 415
 */
export function readIncomingForm(
  request: IncomingMessage | Http2ServerRequest,
  options?: ReadFormOptions<Buffer> & { nested?: false },
): Promise<FlatForm>
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function readIncomingForm(
  request: IncomingMessage | Http2ServerRequest,
  options?: ReadFormOptions<Buffer>,
): Promise<NestedForm>
export async function readIncomingForm(
  request: IncomingMessage | Http2ServerRequest,
  options?: ReadFormOptions<Buffer>,
): Promise<NestedForm> {
  if (typeof request?.pipe !== 'function' || !request.headers) {
    throw new TypeError(`The request must be an IncomingMessage of node:http, not ${kindOf(request)}`)
  }
  const { 'content-type': contentType = '', 'content-encoding': contentEncoding } = request.headers
  const coding = contentCoding(contentEncoding)
  return readRequestForm(contentType, options, async (maxBytes) => {
    checkCoding(coding, CODINGS)
    const sent = await receive(request, new BodyBytes(maxBytes, coding !== undefined))
    return asBuffer(coding ? await inflate(sent, coding, maxBytes) : sent)
  })
}

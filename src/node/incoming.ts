import type { IncomingMessage } from 'node:http'
import type { Http2ServerRequest } from 'node:http2'
import { kindOf } from '../codec/arguments.ts'
import type { FlatForm } from '../form/flat.ts'
import type { NestedForm } from '../form/nested.ts'
import { parseWith } from '../form/parse.ts'
import {
  charsetLabel,
  checkFormType,
  contentCoding,
  type ReadFormOptions,
  requestSettings,
  withCharset,
} from '../form/request.ts'
import { readBody } from './body.ts'

/**
 * Reads the form in a node:http or node:http2 request as `parseForm` does, in its declared charset and content encoding.
 *
 * @throws {PercentError} with an HTTP `status`: 400, 413 or 415
 */
export function readIncomingForm(
  request: IncomingMessage | Http2ServerRequest,
  options?: ReadFormOptions & { nested?: false },
): Promise<FlatForm>
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function readIncomingForm(
  request: IncomingMessage | Http2ServerRequest,
  options?: ReadFormOptions,
): Promise<NestedForm>
export async function readIncomingForm(
  request: IncomingMessage | Http2ServerRequest,
  options?: ReadFormOptions,
): Promise<NestedForm> {
  if (typeof request?.pipe !== 'function' || !request.headers) {
    throw new TypeError(`The request must be an IncomingMessage of node:http, not ${kindOf(request)}`)
  }
  const [settings, maxBytes] = requestSettings(options)
  const { 'content-type': contentType = '', 'content-encoding': contentEncoding } = request.headers
  checkFormType(contentType)
  const declared = await withCharset(settings, charsetLabel(contentType))
  return parseWith(await readBody(request, contentCoding(contentEncoding), maxBytes), declared)
}

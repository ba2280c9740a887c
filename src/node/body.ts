// The bytes of a node:http request, for readIncomingForm and the drop-ins.
import { constants } from 'node:buffer'
import type { IncomingMessage } from 'node:http'
import type { Http2ServerRequest } from 'node:http2'
import { finished, type Readable } from 'node:stream'
import { brotliDecompress, unzip } from 'node:zlib'
import { alreadyRead, type BodyBytes, corrupt, endedEarly, tooLarge } from '../http/body.ts'
import { checkCoding } from '../http/headers.ts'

export const CODINGS = ['gzip', 'deflate', 'br']

/** Where a body that has been read may be found. */
export const KEPT_BODY = 'request.rawBody, or await readRawBody(event) in h3'

/** Reads a body to its end. Past the limit the rest is discarded, so that the answer can still be sent. */
export async function receive(
  request: IncomingMessage | Http2ServerRequest,
  bytes: BodyBytes,
): Promise<Uint8Array> {
  if (request.readableDidRead) throw alreadyRead(KEPT_BODY)
  if (request.readableEncoding) throw new TypeError('The request must give bytes: do not call setEncoding')
  bytes.expect(request.headers['content-length'])

  await new Promise<void>((resolve, reject) => {
    const add = (chunk: Uint8Array) => {
      try {
        bytes.add(chunk)
      } catch (error) {
        request.off('data', add)
        reject(error)
      }
    }
    // An HTTP/2 request that is cut off ends without an error.
    const settle = (error?: Error | null) =>
      error || request.aborted ? reject(endedEarly(error)) : resolve()
    finished(request as Readable, { writable: false }, settle)
    request.on('data', add).on('end', settle).resume()
  })
  return bytes.take()
}

/** Inflating stops as soon as the output passes the limit. */
export function inflate(body: Uint8Array, coding: string, maxBytes: number): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    checkCoding(coding, CODINGS)
    if (body.length === 0) return resolve(body)
    const maxOutputLength = Math.min(maxBytes + 1, constants.MAX_LENGTH)
    const method: typeof unzip = coding === 'br' ? brotliDecompress : unzip
    method(body, { maxOutputLength }, (error: NodeJS.ErrnoException | null, inflated: Buffer) => {
      if (error && error.code !== 'ERR_BUFFER_TOO_LARGE') reject(corrupt(error))
      else if (error || inflated.length > maxBytes) reject(tooLarge(maxBytes))
      else resolve(inflated)
    })
  })
}

export function withoutBom(body: Buffer): Buffer {
  return body[0] === 0xef && body[1] === 0xbb && body[2] === 0xbf ? body.subarray(3) : body
}

// A request's bytes, and what can go wrong in reading them.
import type { PercentError } from '../codec/errors.ts'
import { ByteList } from '../engine/byte-list.ts'
import { formError } from '../form/errors.ts'

/** Gathers a body's chunks up to a limit. They share one buffer, so tiny chunks take no extra memory. */
export class BodyBytes {
  length = 0
  /** Most bodies come in one chunk, and need no copy. */
  private only: Uint8Array | undefined = undefined
  private readonly list = new ByteList()
  private expected = 0
  private readonly room: number

  constructor(
    private readonly maxBytes: number,
    compressed = false,
  ) {
    // Compressed data can outgrow what it holds, by a header and a little for each block.
    this.room = compressed ? maxBytes * 2 + 1024 : maxBytes
  }

  /** Takes the Content-Length, so that a body which is too large is refused unread. */
  expect(contentLength: string | null | undefined): void {
    this.expected = Number(contentLength)
    if (this.expected > this.room) throw tooLarge(this.maxBytes)
  }

  add(chunk: Uint8Array): void {
    const length = this.length + chunk.length
    if (length > this.room) throw tooLarge(this.maxBytes)
    if (this.only) this.list.append(this.only)
    this.only = this.length === 0 ? chunk : undefined
    if (!this.only) this.list.append(chunk)
    this.length = length
  }

  /** Checks the length, because some servers end the stream without an error when the client hangs up. */
  take(): Uint8Array {
    if (this.length < this.expected) throw endedEarly()
    return this.only ?? this.list.view()
  }
}

export function tooLarge(maxBytes: number): PercentError {
  return formError('TOO_LARGE', `The request body is larger than ${maxBytes} bytes (maxBytes)`)
}

export function endedEarly(cause?: unknown): PercentError {
  return unreadable('The request ended before its body was complete', cause)
}

export function corrupt(cause: unknown): PercentError {
  return unreadable('The request body does not inflate as its Content-Encoding says', cause)
}

export function unreadable(reason: string, cause: unknown): PercentError {
  return formError('UNREADABLE_BODY', reason, undefined, cause)
}

/** `example` says where the caller may find the body now. */
export function alreadyRead(example: string): TypeError {
  return new TypeError(
    `The request body has already been read: pass its bytes, text or FormData to parseForm, such as ${example}`,
  )
}

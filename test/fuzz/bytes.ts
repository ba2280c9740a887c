// Cases hold bytes as strings with one character for each byte, which print, shrink and compare easily.
import assert from 'node:assert/strict'

/** One input, as a string or as bytes. */
export type Input = { text: string; bytes?: undefined } | { bytes: string; text?: undefined }

export const content = (input: Input) => input.text ?? input.bytes

export const utf8 = (text: string) => Buffer.from(text).toString('latin1')

export const fromUtf8 = (bytes: string) => Buffer.from(bytes, 'latin1').toString()

export const isUtf8 = (bytes: string) => utf8(fromUtf8(bytes)) === bytes

export const percent = (byte: number) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`

/** A view at an odd offset, between bytes that would complete an escape if they were read. */
export function view(bytes: string) {
  return new Uint8Array(Buffer.from(`&&%${bytes}41\n`, 'latin1')).subarray(3, -3)
}

export const argument = (input: Input) => input.text ?? view(input.bytes)

export function spell(bytes: Uint8Array) {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1')
}

/** Spells a result, which must be alone in its buffer. */
export function owned(bytes: Uint8Array) {
  assert.equal(bytes.buffer.byteLength, bytes.length, 'the result shares its buffer')
  return spell(bytes)
}

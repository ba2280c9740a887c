import { PercentError } from 'percent-codec'

export { WINDOW } from '../../src/engine/flags.ts'

export const bytes = (text) => new TextEncoder().encode(text)
export const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0))
export const text = (array) => Buffer.from(array).toString()
export const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i)
export const escapeOf = (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`

/** The code and offset of the PercentError that a call throws, as one string. */
export function fault(call) {
  try {
    call()
  } catch (error) {
    if (error instanceof PercentError) return `${error.code} at ${error.offset}`
    throw error
  }
  return 'no fault'
}

/** A call's result, or the name and message of what it throws. */
export function outcome(call) {
  try {
    return call()
  } catch (error) {
    return `${error.name}: ${error.message}`
  }
}

/** Cuts a string or an array into chunks of the given sizes, over and over. */
export function chunked(input, sizes) {
  const chunks = []
  for (let at = 0, i = 0; at < input.length; i++) {
    const size = sizes[i % sizes.length]
    chunks.push(input.slice(at, at + size))
    at += size
  }
  return chunks
}

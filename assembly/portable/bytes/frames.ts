// A result with several parts goes into a frame: a few words of memory that the caller passes in. The memory after a
// frame is free for the callee's own frames, so frames stack and code can call itself. The simplest frame is a span.
import { setWord, wordAt } from '../../twins/primitives'

export const SPAN_SIZE = 8

// @inline
export function setSpan(span: i32, start: i32, end: i32): void {
  setWord(span, start)
  setWord(span + 4, end)
}

// @inline
export function startOf(span: i32): i32 {
  return wordAt(span)
}

// @inline
export function endOf(span: i32): i32 {
  return wordAt(span + 4)
}

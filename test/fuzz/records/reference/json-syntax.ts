// JSON by recursive descent, as RFC 8259 has it.
import { utf8 } from '../../bytes.ts'
import { Fault } from '../../reference.ts'
import { Unspecified } from './model.ts'

export const MAX_DEPTH = 1000

/** A string or a literal has `written`, and an object or a list has `members`. */
export interface Node {
  at: number
  end: number
  written?: string
  isList?: boolean
  members?: { key?: Node; node: Node }[]
}

const LITERAL = /^(null|true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/
/** The command copies these without spelling them out, since some programs write them. */
const NUMBER_LIKE = /^([-+.\deE]+|NaN|-?Infinity)$/

export function pastBlanks(input: string, at: number): number {
  while (at < input.length && ' \t\r\n'.includes(input[at])) at++
  return at
}

/** Reads the value at `at`, and tells `onToken` of each string and literal. */
export function readValue(input: string, at: number, onToken, depth = 0): Node {
  const refuse = (where) => {
    throw new Fault('BAD_RECORD', where)
  }
  const token = (end) => onToken({ at, end, written: input.slice(at, end) })
  if (input[at] === '"') {
    let end = at + 1
    for (let isEscaped = false; isEscaped || input[end] !== '"'; end++) {
      if (end >= input.length || input[end] === '\n') refuse(end)
      isEscaped = !isEscaped && input[end] === '\\'
    }
    return token(end + 1)
  }
  const close = { '{': '}', '[': ']' }[input[at]]
  if (!close) {
    const [word] = /^[^ \t\r\n,:"[\]{}]*/.exec(input.slice(at))
    if (LITERAL.test(word)) return token(at + word.length)
    if (NUMBER_LIKE.test(word)) throw new Unspecified()
    refuse(at + word.length)
  }

  if (depth === MAX_DEPTH) throw new Fault('TOO_DEEP', at)
  const members = []
  let next = pastBlanks(input, at + 1)
  const take = (mark) => (input[next] === mark ? pastBlanks(input, next + 1) : refuse(next))
  function child() {
    const node = readValue(input, next, onToken, depth + 1)
    next = pastBlanks(input, node.end)
    return node
  }
  while (input[next] !== close) {
    if (members.length > 0) next = take(',')
    if (close === '}' && input[next] !== '"') refuse(next)
    const key = close === '}' ? child() : undefined
    if (key) next = take(':')
    members.push({ key, node: child() })
  }
  return { at, end: next + 1, isList: close === ']', members }
}

export const isString = (node: Node) => node.written?.[0] === '"'

const ESCAPES = /((?:\\u[\da-fA-F]{4}|\\["\\/bfnrt])+)/

/** The bytes of a string. One with a bad escape or half of a surrogate pair is for `onFlaw(code)` to judge. */
export function bytesOf({ written }: Node, onFlaw): string {
  const parts = written.slice(1, -1).split(ESCAPES)
  const texts = parts.map((part, i) => (i % 2 ? JSON.parse(`"${part}"`) : part))
  if (parts.some((part, i) => i % 2 === 0 && part.includes('\\'))) onFlaw('BAD_RECORD')
  if (texts.some((text) => !text.isWellFormed())) onFlaw('LONE_SURROGATE')
  return texts.map((text, i) => (i % 2 ? utf8(text) : text)).join('')
}

// JSON by recursive descent, as RFC 8259 has it, but for the literals that the command copies without a close check.
import { Fault } from '../../../reference.ts'

const MAX_DEPTH = 1000

/** A string or a literal has `written`, and an object or a list has `members`. */
export interface Node {
  at: number
  end: number
  written?: string
  isList?: boolean
  members?: { key?: Node; node: Node }[]
}

export const STRICT_LITERAL = /^(null|true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/
export const LOOSE_LITERAL = '(?:null|true|false|NaN|-?Infinity|[-+.\\deE]*\\d)'

export const isString = (node: Node) => node.written?.[0] === '"'

export function pastBlanks(input: string, at: number): number {
  while (at < input.length && ' \t\r\n'.includes(input[at])) at++
  return at
}

/** A string or a literal. One that is too long is refused first, whatever else is wrong with it. */
function readToken(input: string, at: number, longest?: number): Node {
  const [written, text = written, close] = /^"((?:[^"\\\n]+|\\[^\n]?)*)("?)|^[a-zA-Z\d.+-]*/.exec(
    input.slice(at),
  )
  if (text.length > longest) throw new Fault('TOO_LARGE', at)
  if (!close && !new RegExp(`^${LOOSE_LITERAL}$`).test(written)) throw new Fault('BAD_RECORD', at)
  return { at, end: at + written.length, written }
}

export function readValue(input: string, at: number, longest?: number, depth = 0): Node {
  const close = { '{': '}', '[': ']' }[input[at]]
  if (!close) return readToken(input, at, longest)
  if (depth === MAX_DEPTH) throw new Fault('TOO_DEEP', at)

  const members = []
  let next = pastBlanks(input, at + 1)
  function expect(mark: string) {
    if (input[next] !== mark) throw new Fault('BAD_RECORD', next)
  }
  function take(mark: string) {
    expect(mark)
    next = pastBlanks(input, next + 1)
  }
  function child() {
    const node = readValue(input, next, longest, depth + 1)
    next = pastBlanks(input, node.end)
    return node
  }
  while (input[next] !== close) {
    if (members.length > 0) take(',')
    if (close === '}') expect('"')
    const key = close === '}' ? child() : undefined
    if (key) take(':')
    members.push({ key, node: child() })
  }
  return { at, end: next + 1, isList: close === ']', members }
}

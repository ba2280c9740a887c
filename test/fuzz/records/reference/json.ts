// A series of JSON values, and the strings that paths choose in them.
import { utf8 } from '../../bytes.ts'
import { attempt } from '../../outcome.ts'
import { Fault } from '../../reference.ts'
import { bytesOf, isString, type Node, pastBlanks, readValue } from './json-syntax.ts'
import { type Entry, type Field, Unspecified } from './model.ts'

export function stringIn(node: Node, job): string {
  return bytesOf(node, (code) => {
    const isHalf = code === 'LONE_SURROGATE'
    if (isHalf && job.encodes && job.invalid === 'replace' && !job.charset) return
    const stops = isHalf ? job.encodes && job.invalid === 'throw' : !job.lenient
    throw stops ? new Fault(code, undefined) : new Unspecified()
  })
}

function fieldOf(node: Node, names: string[], job): Field {
  const { at, end, written } = node
  if (!isString(node)) return { at, end, names, literal: written, read: () => null, edit: () => written }
  const read = () => stringIn(node, job)
  function edit(convert) {
    const result = convert(read(), '', written.includes('\\') ? undefined : at + 1)
    return result === read() ? written : JSON.stringify(result)
  }
  return { at, end, names, read, edit }
}

/** Each of `paths` is a name, and what is left of it with a dot after each step. */
function fieldsIn(node: Node, paths: { name: string; rest: string }[], job): Field[] {
  const names = paths.filter(({ rest }) => rest === '').map(({ name }) => name)
  if (!node.members) return names.length > 0 ? [fieldOf(node, names, job)] : []
  if (names.length > 0 && names.length === paths.length) throw new Fault('UNKNOWN_FIELD', node.at)
  return node.members.flatMap(({ key, node: child }, index) => {
    const steps = key ? [`${bytesOf(key, () => {})}.`] : [`${index}.`, '*.']
    const onward = paths.flatMap(({ name, rest }) =>
      steps.filter((step) => rest.startsWith(step)).map((step) => ({ name, rest: rest.slice(step.length) })),
    )
    return fieldsIn(child, onward, job)
  })
}

const pastLine = (input: string, at: number) => input.indexOf('\n', at) + 1 || input.length

/** What becomes of a sound value is left open if a later one on its line is bad. */
function checkRestOfLine(input: string, next: number, job): void {
  for (const lineEnd = pastLine(input, next); next < lineEnd; ) {
    const { value: node } = attempt(() => readValue(input, next, (token) => token))
    if (!node || job.maxRecord) throw new Unspecified()
    next = pastBlanks(input, node.end)
  }
}

/** A value with the blanks around it, up to the end of its last line. */
function recordAt(input: string, at: number, job): Entry {
  const paths = job.names.map((name) => ({ name, rest: `${utf8(name)}.` }))
  let longest = 0
  function onToken(token: Node) {
    longest = Math.max(longest, token.written.length)
    return token
  }
  const node = readValue(input, pastBlanks(input, at), onToken)
  const end = Math.min(pastBlanks(input, node.end), pastLine(input, node.end))
  // What follows a value on its line, and cannot start another, spoils it.
  const next = input[end - 1] === '\n' ? '' : input.charAt(end)
  if (/[.+eENI]/.test(next)) throw new Unspecified()
  if (/[^[{"\dtfn-]/.test(next)) throw new Fault('BAD_RECORD', end)
  if (job.lenient ? next : /[\w-]/.test(next)) checkRestOfLine(input, end, job)
  const fields = fieldsIn(node, paths, job)
  const isTooLong = (field) => !field.literal && field.end - field.at - 2 > job.maxRecord
  if (fields.some(isTooLong)) return { at, end, fault: 'TOO_LARGE' }
  if ((job.edits ? longest : end - at) > job.maxRecord) throw new Unspecified()
  return { at, end, node, fields }
}

function entryAt(input: string, at: number, job): Entry {
  const end = pastLine(input, at)
  if (pastBlanks(input, at) >= end) return { at, end }
  try {
    return recordAt(input, at, job)
  } catch (error) {
    if (!(error instanceof Fault)) throw error
    if (job.maxRecord) throw new Unspecified()
    const lines = input.slice(at, error.offset).split('\n')
    const isFilled = (line) => /[^ \t\r]/.test(line)
    // A value that is cut short goes wrong on the line of its last token.
    const above =
      error.offset < input.length ? lines.slice(0, -1).filter(isFilled) : lines.filter(isFilled).slice(1)
    const isDocument = above.length >= 3
    if (error.code !== 'BAD_RECORD' || !job.lenient || isDocument)
      return { at, end: input.length, fault: error.code }
    return { at, end, fields: [], isPassedOver: true }
  }
}

export function* readJson(input: string, start: number, job): Generator<Entry> {
  for (let at = start; at < input.length; ) {
    const entry = entryAt(input, at, job)
    yield entry
    at = entry.end
  }
}

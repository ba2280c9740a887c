// A series of JSON values, and the strings that paths choose in them.
import { utf8 } from '../../../bytes.ts'
import { attempt } from '../../../outcome.ts'
import { Fault } from '../../../reference.ts'
import { type Entry, type Field, limited } from '../model.ts'
import { openString, rewriteString } from './json-strings.ts'
import { isString, LOOSE_LITERAL, type Node, pastBlanks, readValue } from './json-syntax.ts'

const STARTS_VALUE = new RegExp(`^([[{"]|${LOOSE_LITERAL}([[{" \\t\\r\\n]|$))`)

function fieldOf(node: Node, names: string[], job): Field {
  const { at, end, written } = node
  if (!isString(node)) return { at, end, names, literal: written, read: () => null, rewrite: () => written }
  const rewrite = (convert) => rewriteString(node, job, convert)
  return { at, end, names, read: () => openString(node, job), rewrite }
}

/** What is left of a path, with a dot after each step, once it has entered a member. */
function restsAfter(rest: string, { key }: Node['members'][number], index: number): string[] {
  if (rest === '**.') return [rest]
  const steps = key ? [`${attempt(() => openString(key, {})).value}.`] : [`${index}.`, '*.']
  return steps.filter((step) => rest.startsWith(step)).map((step) => rest.slice(step.length))
}

/** Each of `paths` is a name, and what is left of it. */
function fieldsIn(node: Node, paths: { name: string; rest: string }[], job): Field[] {
  const names = paths.filter(({ rest }) => rest === '' || rest === '**.').map(({ name }) => name)
  if (!node.members) return names.length > 0 ? [fieldOf(node, names, job)] : []
  if (names.length > 0 && paths.every(({ rest }) => rest === '')) throw new Fault('UNKNOWN_FIELD', node.at)
  return node.members.flatMap((member, index) => {
    const onward = paths.flatMap(({ name, rest }) =>
      restsAfter(rest, member, index).map((rest) => ({ name, rest })),
    )
    return fieldsIn(member.node, onward, job)
  })
}

function itemsIn(node: Node | undefined, rest: string): Node[][] {
  if (!/(^|\.)\*\./.test(rest)) return [[]]
  return (node?.members ?? []).flatMap((member, index) =>
    restsAfter(rest, member, index)
      .flatMap((onward) => itemsIn(member.node, onward))
      .map((trail) => (rest.startsWith('*.') ? [member.node, ...trail] : trail)),
  )
}

const pastLine = (input: string, at: number) => input.indexOf('\n', at) + 1 || input.length

/** A value with the blanks around it, up to the end of its last line. */
function recordAt(input: string, at: number, job): Entry {
  const node = readValue(input, pastBlanks(input, at), job.maxRecord)
  const lineEnd = pastLine(input, node.end)
  const end = Math.min(pastBlanks(input, node.end), lineEnd)
  // What follows a value on its line, and cannot start another, spoils it.
  if (end < lineEnd && !STARTS_VALUE.test(input.slice(end))) throw new Fault('BAD_RECORD', end)
  const paths = job.names.map((name) => ({ name, rest: `${utf8(name)}.` }))
  const entry = {
    at,
    end,
    node,
    fields: fieldsIn(node, paths, job),
    items: itemsIn(node, paths[0]?.rest ?? ''),
  }
  // Only `stringify` must hold a whole value.
  return job.command === 'stringify' ? limited(entry, node.end - at, job, lineEnd) : entry
}

/** Whether a value goes wrong past its third line. One that is cut short goes wrong on the line of its last token. */
function isDocument(input: string, at: number, fault: number): boolean {
  const filled = input.slice(at, fault + 1).split('\n')
  return filled.filter((line) => /[^ \t\r]/.test(line)).length > 3
}

function entryAt(input: string, at: number, job): Entry {
  const end = pastLine(input, at)
  if (pastBlanks(input, at) >= end) return { at, end }
  const { value: record, error } = attempt(() => recordAt(input, at, job))
  if (record) return record
  const passesOver = error.code === 'BAD_RECORD' && job.lenient && !isDocument(input, at, error.offset)
  if (!passesOver) return { at, end: input.length, fault: error.code }
  return limited(
    { at, end, fields: [], items: itemsIn(undefined, `${job.names[0]}.`) },
    input.slice(at, end).trimEnd().length,
    job,
  )
}

export function* readJson(input: string, start: number, job): Generator<Entry> {
  for (let at = start; at < input.length; ) {
    const entry = entryAt(input, at, job)
    yield entry
    at = entry.end
  }
}

// The command `stringify`.
import { Fault } from '../../../reference.ts'
import { openString } from '../formats/json-strings.ts'
import { isString, type Node, STRICT_LITERAL } from '../formats/json-syntax.ts'
import { encodeValue } from '../values/convert.ts'

const MAX_FORM_DEPTH = 32

function textOf(node: Node, job): string {
  if (isString(node)) return openString(node, job)
  const isSound = STRICT_LITERAL.test(node.written) || /NaN|Infinity/.test(node.written)
  if (!isSound) throw new Fault('BAD_RECORD', undefined)
  return node.written === 'null' ? '' : node.written
}

/** What a member adds to the name of its object or list. */
function stepTo(key: Node | undefined, index: number, job): string {
  if (!job.nested) return ''
  const step = key ? openString(key, job) : `${index}`
  if (/^$|[[\]]/.test(step)) throw new Fault('UNSAFE_NAME', undefined)
  return `[${step}]`
}

/** The name is the outermost key, which is read only if it is written, and then the steps. */
function pairsIn(first: Node, steps: string[], node: Node, job): string[] {
  if (!node.members) {
    const pair = [openString(first, job) + steps.join(''), textOf(node, job)]
    return [pair.map((text) => encodeValue(text, job)).join('=')]
  }
  if (!job.nested && !(node.isList && steps.length === 0)) throw new Fault('BAD_RECORD', undefined)
  if (steps.length >= MAX_FORM_DEPTH) throw new Fault('TOO_DEEP', undefined)
  return node.members.flatMap(({ key, node: child }, i) =>
    pairsIn(first, [...steps, stepTo(key, i, job)], child, job),
  )
}

export function stringify({ node, fields }, job): string {
  if (!fields) return '\n'
  if (node.isList !== false) throw new Fault('BAD_RECORD', undefined)
  return `${node.members.flatMap(({ key, node: child }) => pairsIn(key, [], child, job)).join('&')}\n`
}

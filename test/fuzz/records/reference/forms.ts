// The commands `parse` and `stringify`.
import { utf8 } from '../../bytes.ts'
import { attempt } from '../../outcome.ts'
import { Fault } from '../../reference.ts'
import { parseForm } from '../../reference-form.ts'
import { stringIn } from './json.ts'
import { isString, type Node } from './json-syntax.ts'
import { Unspecified } from './model.ts'
import { decodeText, pairsOf, partsOf, valuesOf } from './query.ts'
import { decodeValue, encodeValue, escapeBytes } from './values.ts'

const MAX_FORM_DEPTH = 32

function formAsJson(form: string | undefined, job): string {
  const pairs = pairsOf(form).map((pair) => pair.map((part) => encodeURIComponent(decodeText(part, job))))
  const text = pairs.map((pair) => pair.join('=')).join('&')
  const parsed = parseForm({ text }, { nested: job.nested, maxNameLength: Infinity })
  if (parsed.faults.length > 0) throw new Fault(parsed.faults[0].code, undefined)
  return `${utf8(JSON.stringify(parsed.form))}\n`
}

function valueAsLine(value: string, job): string {
  return `${decodeValue(value, { ...job, separators: '\r\n' }).replace(/[\r\n]/g, escapeBytes)}\n`
}

export function parse({ fields }, job): string {
  const values = fields.filter((field) => !field.literal).map((field) => field.read())
  const forms = (values.length > 0 ? values : [null]).map((value) => partsOf(value, job).form)
  if (job.param === undefined) return forms.map((form) => formAsJson(form, job)).join('')
  return forms
    .flatMap((form) => valuesOf(job.param, form, job).map((value) => valueAsLine(value, job)))
    .join('')
}

/** `path` holds the keys and indices that lead to the node. */
function pairsIn(path: (Node | number)[], node: Node, job): string[] {
  if (!node.members) {
    const value = isString(node) ? stringIn(node, job) : node.written.replace('null', '')
    return [`${encodeValue(nameOf(path, job), job)}=${encodeValue(value, job)}`]
  }
  const isFlat = path.length === 0 || (path.length === 1 && node.isList)
  if (!job.nested && !isFlat) throw new Fault('BAD_RECORD', undefined)
  if (path.length > MAX_FORM_DEPTH) throw new Fault('TOO_DEEP', undefined)
  const pairs = node.members.flatMap(({ key, node: child }, i) => pairsIn([...path, key ?? i], child, job))
  // A bad key that is never written may or may not be refused.
  if (pairs.length === 0 && attempt(() => encodeValue(nameOf([...path, 0], job), job)).error)
    throw new Unspecified()
  return pairs
}

function nameOf(path: (Node | number)[], job): string {
  const [first, ...rest] = path.map((key) => (typeof key === 'number' ? `${key}` : stringIn(key, job)))
  if (!job.nested || rest.length === 0) return first
  const isUnreadable = (key) => /^$|[[\]]/.test(key)
  if (rest.some(isUnreadable)) throw new Fault('UNSAFE_NAME', undefined)
  if (isUnreadable(first)) throw new Unspecified()
  return `${first}[${rest.join('][')}]`
}

export function stringify({ node }, job): string {
  if (node.isList !== false) throw new Fault('BAD_RECORD', undefined)
  return `${pairsIn([], node, job).join('&')}\n`
}

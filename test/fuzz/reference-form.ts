// Forms, from https://url.spec.whatwg.org/#application/x-www-form-urlencoded and the documented nesting rules.
import { content, type Input, utf8 } from './bytes.ts'
import { decodePieces, encode, Fault, join } from './reference.ts'
import { decodeInCharset, encodeInCharset } from './reference-charset.ts'

const tooMuch = (code, at) => new Fault(code, at, { status: 413 })
const malformed = (code, at) => new Fault(code, at, { status: 400 })

/** The fields before the first bad one, and each fault that this one has: any of them may be reported. */
export function readFields(body: Input, options = {}, streamed = false) {
  const {
    invalid = 'keep',
    plus = true,
    charset,
    maxFields = 100_000,
    maxNameLength = 8192,
    maxFieldBytes,
  } = options
  const asBytes = body.text === undefined
  const fields = []
  const faults = []

  function decodePart(written, at) {
    const part = invalid === 'replace' ? written.toWellFormed() : written
    try {
      if (charset) return decodeInCharset(part, asBytes, { invalid, charset, plus })
      return join(decodePieces(part, asBytes, true, { invalid, plus }))
    } catch (error) {
      if (!(error instanceof Fault)) throw error
      faults.push(malformed(error.code, at + error.offset))
    }
  }

  for (const { 0: field, index: at } of content(body).matchAll(
    asBytes || streamed ? /[^&]+/g : /(?!^\?)[^&]+/g,
  )) {
    const [, writtenName, writtenValue] = field.match(/^([^=]*)=?(.*)$/s)
    if (fields.length >= maxFields) faults.push(tooMuch('TOO_MANY_FIELDS', at))
    if ((asBytes ? field : utf8(field)).length > maxFieldBytes) faults.push(tooMuch('TOO_LARGE', at))
    const name = decodePart(writtenName, at)
    if ((name ?? writtenName).length > maxNameLength) faults.push(tooMuch('NAME_TOO_LONG', at))
    const value = name === undefined ? '' : decodePart(writtenValue, at + writtenName.length + 1)
    if (faults.length > 0) break
    fields.push({ name, value, at })
  }
  return { fields, faults }
}

function pathOf(name: string): string[] {
  const match = name.match(/^([^[\]]+)((?:\[[^[\]]*\])+)$/)
  return match ? [match[1], ...match[2].slice(1, -1).split('][')] : [name]
}

const isIndex = (key) => /^(?:0|[1-9]\d{0,8})$/.test(key)

/** What one name holds: children under keys, and a sequence of plain values in which KEYED marks their place. */
const newNode = () => ({ keyed: new Map(), sequence: [] })
const KEYED = Symbol()
const isLeaf = (node) => node.sequence.length === 1 && typeof node.sequence[0] === 'string'
const hasValues = (node) => node.sequence.some((item) => item !== KEYED)

/** Whether a field can join a row without repeating a name. */
function fitsRow(node, [key, ...rest]) {
  if (key === undefined || isLeaf(node)) return false
  if (key === '' || hasValues(node)) return key === ''
  return !node.keyed.has(key) || fitsRow(node.keyed.get(key), rest)
}

/** Returns how many nodes have come to hold more than one plain value. */
function insert(node, [key, ...rest], value): number {
  const gained = Number(isLeaf(node) || (node.sequence.length === 0 && key !== undefined))
  if (key === undefined) return node.sequence.push(value) && gained
  const length = Math.max(-1, ...[...node.keyed.keys()].filter(isIndex).map(Number)) + 1
  const inSequence = key === '' && (hasValues(node) || length === 1e9)
  if (key === '') {
    const last = inSequence
      ? node.sequence.findLast((item) => item !== KEYED)
      : node.keyed.get(`${length - 1}`)
    const isRow = last?.keyed && rest[0] && (isIndex(rest[0]) || ![...last.keyed.keys()].every(isIndex))
    if (isRow && fitsRow(last, rest)) return gained + insert(last, rest, value)
    key = `${length}`
  }
  const child = (!inSequence && node.keyed.get(key)) || newNode()
  if (inSequence) node.sequence.push(child)
  else if (node.keyed.set(key, child) && !node.sequence.includes(KEYED)) node.sequence.push(KEYED)
  return gained + insert(child, rest, value)
}

function objectOf(keyed) {
  const object = Object.create(null)
  for (const [key, node] of keyed) object[key] = valueFrom(node)
  return object
}

function valueFrom(node) {
  if (isLeaf(node)) return node.sequence[0]
  const object = objectOf(node.keyed)
  const keyed = Object.keys(object).every((key, index) => key === `${index}`) ? Object.values(object) : object
  if (!hasValues(node)) return keyed
  return node.sequence.flatMap((item) => (item === KEYED ? keyed : [item.keyed ? valueFrom(item) : item]))
}

/** The parsed form or, where `faults` has any, nothing. */
export function parseForm(body: Input, options = {}) {
  const { nested, maxDepth = 32, maxFields = 100_000 } = options
  const { fields, faults } = readFields(body, options)
  const root = new Map()
  let containers = 0
  for (const { name, value, at } of fields) {
    const path = nested ? pathOf(name) : [name]
    const before = faults.length
    if (!root.has(path[0])) root.set(path[0], newNode())
    containers += insert(root.get(path[0]), path.slice(1), value)
    if (path.length - 1 > maxDepth) faults.push(malformed('TOO_DEEP', at))
    if (nested && path.includes('__proto__')) faults.push(malformed('UNSAFE_NAME', at))
    if (nested && containers > maxFields) faults.push(tooMuch('TOO_MANY_FIELDS', at))
    if (faults.length > before) break
  }
  return { form: faults.length > 0 ? undefined : objectOf(root), faults }
}

function pairsOf(name: string, value, nested: boolean): [string, string][] {
  if (value === undefined) return []
  if (value === null || typeof value !== 'object') return [[name, `${value ?? ''}`]]
  if (!nested) return value.flatMap((item) => pairsOf(name, item, nested))
  return Object.entries(value).flatMap(([key, child]) => pairsOf(`${name}[${key}]`, child, nested))
}

export function stringifyForm(entries, { nested = false, invalid, plus, charset } = {}): string {
  const convert = (text) =>
    (charset ? encodeInCharset : encode)(text, { set: 'form', invalid, plus, charset })
  const pairs = entries.flatMap(([name, value]) => pairsOf(name, value, nested))
  try {
    return pairs.map(([name, value]) => `${convert(name)}=${convert(value)}`).join('&')
  } catch (error) {
    throw error instanceof Fault ? malformed(error.code, error.offset) : error
  }
}

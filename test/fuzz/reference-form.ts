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

/** Pairs are taken as they are, and a fault's place is the pair's index. */
export function readPairs(pairs, { maxFields = 100_000, maxNameLength = 8192 } = {}) {
  const fields = []
  const faults = []
  for (const [at, [name, value]] of pairs.entries()) {
    if (at >= maxFields) faults.push(tooMuch('TOO_MANY_FIELDS', at))
    if (name.length > maxNameLength) faults.push(tooMuch('NAME_TOO_LONG', at))
    if (faults.length > 0) break
    fields.push({ name, value, at })
  }
  return { fields, faults }
}

export function pathOf(name: string, dots: boolean): string[] {
  const key = dots ? '[^.[\\]]+' : '[^[\\]]+'
  const step = `\\[([^[\\]]*)\\]${dots ? `|\\.(${key})` : ''}`
  const [, first, rest] = name.match(new RegExp(`^(${key})((?:${step})+)$`)) ?? []
  if (!first) return [name]
  return [first, ...Array.from(rest.matchAll(new RegExp(step, 'g')), (match) => match[1] ?? match[2])]
}

const isIndex = (key) => /^(?:0|[1-9]\d{0,8})$/.test(key)

/** What one name holds: children under keys, and a sequence of plain values in which KEYED marks their place. */
const newNode = (isList) => ({ keyed: new Map(), sequence: [], isList })
const KEYED = Symbol()
const isPlain = (item) => item !== KEYED && !item.keyed
const isLeaf = (node) => node.sequence.length === 1 && isPlain(node.sequence[0])
const hasValues = (node) => node.sequence.some((item) => item !== KEYED)

/** Whether a field can join a row without repeating a name. */
function fitsRow(node, [key, ...rest], lists) {
  if (key === undefined || isLeaf(node)) return false
  if (key === '' || hasValues(node)) return key === ''
  if (!node.keyed.has(key) || (rest.length === 0 && lists.includes(key))) return true
  return fitsRow(node.keyed.get(key), rest, lists)
}

/** Returns how many nodes have come to hold more than one plain value. */
function insert(node, [key, ...rest], value, shape): number {
  const gained = Number(isLeaf(node) || (node.sequence.length === 0 && key !== undefined))
  const earlier = node.sequence.findIndex(isPlain)
  if (key === undefined && earlier >= 0 && shape.duplicates !== 'list' && !node.isList) {
    if (shape.duplicates === 'last') node.sequence[earlier] = value
    return 0
  }
  if (key === undefined) return node.sequence.push(value) && gained
  const length = Math.max(-1, ...[...node.keyed.keys()].filter(isIndex).map(Number)) + 1
  const inSequence = key === '' && (hasValues(node) || length === 1e9)
  if (key === '') {
    const last = inSequence
      ? node.sequence.findLast((item) => item !== KEYED)
      : length > 0 && node.keyed.get(`${length - 1}`)
    const isRow = last?.keyed && rest[0] && (isIndex(rest[0]) || ![...last.keyed.keys()].every(isIndex))
    if (isRow && fitsRow(last, rest, shape.lists)) return gained + insert(last, rest, value, shape)
    key = `${length}`
  }
  const child = (!inSequence && node.keyed.get(key)) || newNode(!inSequence && shape.lists.includes(key))
  if (inSequence) node.sequence.push(child)
  else if (node.keyed.set(key, child) && !node.sequence.includes(KEYED)) node.sequence.push(KEYED)
  return gained + insert(child, rest, value, shape)
}

function objectOf(keyed) {
  const object = Object.create(null)
  for (const [key, node] of keyed) object[key] = valueFrom(node)
  return object
}

/** Under `lists`, any whole number is an index, and the other keys make one more item. */
function itemsOf(keyed) {
  const isWhole = ([key]) => /^(?:0|[1-9]\d*)$/.test(key)
  const indexed = [...keyed].filter(isWhole).sort(([a], [b]) => Number(BigInt(a) - BigInt(b)))
  const named = [...keyed].filter((entry) => !isWhole(entry))
  return [...indexed.map(([, node]) => valueFrom(node)), ...(named.length > 0 ? [objectOf(named)] : [])]
}

function listOrObjectOf(keyed) {
  const object = objectOf(keyed)
  return Object.keys(object).every((key, index) => key === `${index}`) ? Object.values(object) : object
}

function valueFrom(node) {
  if (isLeaf(node) && !node.isList) return node.sequence[0]
  const keyed = (node.isList ? itemsOf : listOrObjectOf)(node.keyed)
  if (!hasValues(node)) return keyed
  return node.sequence.flatMap((item) => (item === KEYED ? keyed : [item.keyed ? valueFrom(item) : item]))
}

const isEmpty = (value) => value === '' || (value instanceof File && value.name === '' && value.size === 0)

/** The item less its empty strings, or undefined if nothing is left of it. */
function withoutEmpty(item) {
  if (typeof item === 'string' || item instanceof File) return item || undefined
  const entries = Object.entries(item)
    .map(([key, child]) => [key, withoutEmpty(child)])
    .filter(([, child]) => child)
  if (entries.length === 0) return undefined
  return Array.isArray(item)
    ? entries.map(([, child]) => child)
    : Object.setPrototypeOf(Object.fromEntries(entries), null)
}

/** The parsed form or, where `faults` has any, nothing. */
export function parseForm(body: Input | [string, unknown][], options = {}) {
  const { nested, dots, maxDepth = 32, maxFields = 100_000, lists = [], duplicates = 'list' } = options
  const { fields, faults } = (Array.isArray(body) ? readPairs : readFields)(body, options)
  const omits = options.empty === 'omit'
  const root = new Map()
  let containers = 0
  for (const { name, value, at } of fields) {
    const path = nested ? pathOf(name, dots) : [name]
    const before = faults.length
    const isOmitted = omits && isEmpty(value)
    // An omitted field of a row still says where that row ends.
    if (!isOmitted || path.some((key, depth) => key === '' && depth < path.length - 1)) {
      if (!root.has(path[0])) root.set(path[0], newNode(lists.includes(path[0])))
      containers += insert(root.get(path[0]), path.slice(1), isOmitted ? '' : value, { lists, duplicates })
    }
    if (path.length - 1 > maxDepth) faults.push(malformed('TOO_DEEP', at))
    if (nested && path.includes('__proto__')) faults.push(malformed('UNSAFE_NAME', at))
    if (nested && containers > maxFields) faults.push(tooMuch('TOO_MANY_FIELDS', at))
    if (faults.length > before) break
  }
  const form = omits ? (withoutEmpty(objectOf(root)) ?? Object.create(null)) : objectOf(root)
  return { form: faults.length > 0 ? undefined : form, faults }
}

function pairsOf(name: string, value, nested: boolean, dots?: boolean): [string, string][] {
  if (value === undefined) return []
  if (value === null || typeof value !== 'object') return [[name, `${value ?? ''}`]]
  if (!nested) return value.flatMap((item) => pairsOf(name, item, nested))
  const step = (key) => (dots && !Array.isArray(value) && !key.includes('.') ? `.${key}` : `[${key}]`)
  return Object.entries(value).flatMap(([key, child]) => pairsOf(name + step(key), child, nested, dots))
}

export function stringifyForm(entries, { nested = false, dots, invalid, plus, charset } = {}): string {
  const convert = (text) =>
    (charset ? encodeInCharset : encode)(text, { set: 'form', invalid, plus, charset })
  const pairs = entries.flatMap(([name, value]) => pairsOf(name, value, nested, dots))
  try {
    return pairs.map(([name, value]) => `${convert(name)}=${convert(value)}`).join('&')
  } catch (error) {
    throw error instanceof Fault ? malformed(error.code, error.offset) : error
  }
}

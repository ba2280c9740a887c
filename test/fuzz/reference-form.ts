// Forms, from https://url.spec.whatwg.org/#application/x-www-form-urlencoded and the documented nesting rules.
import { content, type Input, utf8 } from './bytes.ts'
import { decodePieces, encode, Fault, join } from './reference.ts'
import { decodeInCharset, encodeInCharset } from './reference-charset.ts'

const tooMuch = (code, at) => new Fault(code, at, { status: 413 })
const malformed = (code, at) => new Fault(code, at, { status: 400 })

/** The fields before the first bad one, and each fault that this one has: any of them may be reported. */
export function readFields(body: Input, options = {}) {
  const { invalid = 'replace', charset, maxFields = 100_000, maxNameLength = 8192, maxFieldBytes } = options
  const asBytes = body.text === undefined
  const fields = []
  const faults = []

  function decodePart(written, at) {
    const part = invalid === 'replace' ? written.toWellFormed() : written
    try {
      if (charset) return decodeInCharset(part, asBytes, { invalid, charset, plus: true })
      return join(decodePieces(part, asBytes, true, { invalid, plus: true }))
    } catch (error) {
      if (!(error instanceof Fault)) throw error
      faults.push(malformed(error.code, at + error.offset))
    }
  }

  for (const { 0: field, index: at } of content(body).matchAll(/[^&]+/g)) {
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

function groupBy(items, keyOf) {
  const groups = new Map()
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), [])
    groups.get(keyOf(item)).push(item)
  }
  return groups
}

function pathOf(name: string): string[] {
  const match = name.match(/^([^[\]]+)((?:\[[^[\]]*\])+)$/)
  return match ? [match[1], ...match[2].slice(1, -1).split('][')] : [name]
}

const descend = ({ path, value }) => ({ path: path.slice(1), value })

function objectOf(items) {
  const object = Object.create(null)
  for (const [key, group] of groupBy(items, ({ path }) => path[0]))
    object[key] = valueFrom(group.map(descend))
  return object
}

/** One name's value. Plain values, `[]` items and the keyed children stand in the order they first came. */
function valueFrom(items) {
  const keyed = items.filter(({ path }) => path[0])
  const object = objectOf(keyed)
  const isList = Object.keys(object).every((key, index) => key === `${index}`)
  if (keyed.length === items.length) return isList ? Object.values(object) : object
  if (items.length === 1 && items[0].path.length === 0) return items[0].value
  return items.flatMap((item) => {
    if (item.path.length === 0) return [item.value]
    if (item.path[0] === '') return [valueFrom([descend(item)])]
    if (item !== keyed[0]) return []
    return isList ? Object.values(object) : [object]
  })
}

/** The parsed form or, where `faults` has any, nothing. */
export function parseForm(body: Input, options = {}) {
  const { nested, maxDepth = 32 } = options
  const { fields, faults } = readFields(body, options)
  const items = fields.map((field) => ({ ...field, path: nested ? pathOf(field.name) : [field.name] }))
  const tooDeep = ({ path }) => path.length - 1 > maxDepth
  const unsafe = ({ path }) => nested && path.includes('__proto__')
  const bad = items.find((item) => tooDeep(item) || unsafe(item))
  if (bad && tooDeep(bad)) faults.push(malformed('TOO_DEEP', bad.at))
  if (bad && unsafe(bad)) faults.push(malformed('UNSAFE_NAME', bad.at))
  return { form: faults.length > 0 ? undefined : objectOf(items), faults }
}

function pairsOf(name: string, value, nested: boolean): [string, string][] {
  if (value === undefined) return []
  if (value === null || typeof value !== 'object') return [[name, `${value ?? ''}`]]
  if (!nested) return value.flatMap((item) => pairsOf(name, item, nested))
  // A gap among the indices would read back as an object.
  const children = Array.isArray(value) ? value.filter((item) => pairsOf('', item, nested).length > 0) : value
  return Object.entries(children).flatMap(([key, child]) => pairsOf(`${name}[${key}]`, child, nested))
}

export function stringifyForm(entries, { nested = false, invalid = 'replace', charset } = {}): string {
  const convert = (text) => (charset ? encodeInCharset : encode)(text, { set: 'form', invalid, charset })
  const pairs = entries.flatMap(([name, value]) => pairsOf(name, value, nested))
  try {
    return pairs.map(([name, value]) => `${convert(name)}=${convert(value)}`).join('&')
  } catch (error) {
    throw error instanceof Fault ? malformed(error.code, error.offset) : error
  }
}

import { SENTINELS } from '../options.ts'
import type { StringifyOptions } from '../types.ts'
import { type StringifySettings, stringifySettings } from './settings.ts'
import { isBuffer, isDate, mapLists } from './text.ts'

/** Only a filter or a getter that never stops making objects gets this deep. */
const MAX_DEPTH = 2 ** 17
/** Cycles are looked for at this depth, and each time that it doubles. */
const FIRST_CYCLE_CHECK = 16

/** An object or a list whose keys are being written. The levels form a stack, so depth costs no recursion. */
interface Level {
  readonly parent: Level | undefined
  readonly depth: number
  readonly name: string
  /** The value before the filter saw it. */
  readonly given: unknown
  readonly container: Record<string, unknown>
  readonly keys: unknown[]
  next: number
}

let defaults: StringifySettings | undefined

/**
 * Writes an object as `qs.stringify` does.
 *
 * @throws {RangeError} for a value that contains itself, or that nests deeper than `depth`
 */
export function stringify(object: unknown, options?: StringifyOptions): string {
  defaults ??= stringifySettings({})
  const settings = options ? stringifySettings(options) : defaults
  const { replacer, delimiter } = settings
  const root = replacer ? replacer('', object) : object
  if (typeof root !== 'object' || root === null) return ''
  const text = new Writer(settings).write(root)
  if (text === '') return ''
  const sentinel = settings.charsetSentinel ? SENTINELS[settings.charset] + delimiter : ''
  return (settings.addQueryPrefix ? '?' : '') + sentinel + text
}

class Writer {
  private text = ''
  private separator = ''
  private level: Level | undefined = undefined

  constructor(private readonly settings: StringifySettings) {}

  write(root: object): string {
    this.enter('', undefined, root, 0)
    for (let { level } = this; level; level = this.level) {
      if (level.next === level.keys.length) {
        this.level = level.parent
        continue
      }
      const key = level.keys[level.next++]
      if (key === null || key === undefined) continue
      const text = typeof key === 'string' ? key : String(key)
      const value = level.container[text]
      if (value === null && this.settings.skipNulls) continue
      this.visit(this.nameOf(level, text), value, level.depth)
    }
    return this.text
  }

  private nameOf({ parent, name, container }: Level, key: string): string {
    const { allowDots, arrayFormat, encodeDotInKeys, spelling } = this.settings
    const escapesDots = encodeDotInKeys && (allowDots || !parent)
    const isList = parent && Array.isArray(container)
    if (isList && arrayFormat !== 'indices') {
      return arrayFormat === 'brackets' ? name + spelling.open + spelling.close : name
    }
    const spelt = spelling.key(escapesDots ? key.replaceAll('.', '%2E') : key)
    if (!parent) return spelt
    return allowDots && !isList ? `${name}.${spelt}` : name + (spelling.open + spelt + spelling.close)
  }

  private visit(name: string, given: unknown, depth: number): void {
    this.checkDepth(depth)
    const { replacer } = this.settings
    this.writeValue(name, given, replacer ? replacer(name, given) : given, depth)
  }

  private writeValue(name: string, given: unknown, filtered: unknown, depth: number): void {
    const { arrayFormat, spelling, strictNullHandling } = this.settings
    const value = typeof filtered === 'object' ? this.undated(filtered) : filtered
    if (value === undefined) return
    if (value === null && strictNullHandling) this.add(spelling.name(name))
    else if (value === null || (typeof value === 'object' ? isBuffer(value) : typeof value !== 'function')) {
      this.add(`${spelling.name(name)}=${spelling.value(value ?? '')}`)
    } else if (arrayFormat === 'comma' && Array.isArray(value)) this.writeJoined(name, value, depth + 1)
    else if (!this.wroteEmptyList(name, value)) this.enter(name, given, value, depth + 1)
  }

  private undated(value: unknown): unknown {
    const { serializeDate } = this.settings
    return isDate(value) ? serializeDate(value) : value
  }

  private wroteEmptyList(name: string, value: unknown): boolean {
    const { allowEmptyArrays, spelling } = this.settings
    if (!allowEmptyArrays || !Array.isArray(value) || value.length > 0 || Object.keys(value).length > 0)
      return false
    this.add(`${spelling.name(name)}[]`)
    return true
  }

  private writeJoined(listName: string, list: unknown[], depth: number): void {
    const { commaRoundTrip, replacer, skipNulls, spelling } = this.settings
    if (this.wroteEmptyList(listName, list)) return
    const items = Array.from(list, (given) => {
      const item = Array.isArray(given)
        ? mapLists(given, (inner) => this.undated(inner))
        : this.undated(given)
      return item === null || item === undefined ? null : spelling.item(item)
    })
    const joined = items.length > 1 ? items.join(',') : items.at(0)
    if (joined === null && skipNulls) return
    this.checkDepth(depth)
    const name = commaRoundTrip && items.length === 1 ? listName + spelling.open + spelling.close : listName
    const value = replacer ? replacer(name, joined) : joined
    if (typeof value === 'string' && value === joined)
      this.add(`${spelling.name(name)}=${spelling.joined(value)}`)
    else if (Array.isArray(value)) this.enter(name, value, [value], depth)
    else this.writeValue(name, value, value, depth)
  }

  private enter(name: string, given: unknown, container: object, depth: number): void {
    const { onlyKeys, sort } = this.settings
    const parent = this.level
    if (depth >= FIRST_CYCLE_CHECK && (depth & (depth - 1)) === 0) checkAncestors(parent, given, depth)
    const keys = onlyKeys ? onlyKeys.slice() : Object.keys(container)
    if (sort) (keys as string[]).sort(sort)
    this.level = { parent, depth, name, given, container: container as Level['container'], keys, next: 0 }
  }

  private checkDepth(depth: number): void {
    const most = this.settings.depth
    if (depth > most) throw new RangeError(`Input depth exceeded depth option of ${most}`)
  }

  private add(field: string): void {
    this.text += this.separator + field
    this.separator = this.settings.delimiter
  }
}

function checkAncestors(parent: Level | undefined, given: unknown, depth: number): void {
  for (let level = parent; level; level = level.parent) {
    if (level.given === given && Object(given) === given) throw new RangeError('Cyclic object value')
  }
  if (depth >= MAX_DEPTH) throw new RangeError(`A value nests ${MAX_DEPTH} deep or more`)
}

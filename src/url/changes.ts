// From the options of `redact` and `editQuery` to what the kernels do. The commands and the streams share this.
import { checkBoolean, checkString, kindOf, tagOf } from '../codec/options/arguments.ts'
import { asKey } from '../engine/names.ts'
import { type Changes, type Compiled, compilePatterns, type Patterns } from '../engine/patterns.ts'
import { encodeValue } from './rules.ts'

/** A pattern for names, or a list of them. In a pattern, `*` stands for any text. */
export type NamePatterns = string | readonly string[]

/** The options of `redact`. A pattern matches a name or any of its bracketed keys, in any letter case. */
export interface RedactOptions {
  /** Names to mask, besides the usual ones. */
  param?: NamePatterns
  /** Names to leave alone, whatever else matches them. */
  except?: NamePatterns
  /** Whether the usual names and userinfo are masked. Default true. */
  defaults?: boolean
  /** What takes a secret's place: letters, digits and `-._~`. Default `REDACTED`. */
  mask?: string
}

type Scalar = string | number | bigint | boolean

/** The options of `editQuery`. A pattern matches a name or what precedes its first `[`, in the same letter case. */
export interface EditOptions {
  /** Names to remove. */
  drop?: NamePatterns
  /** Removes `utm_*`, `fbclid`, `gclid` and their like. */
  dropTracking?: boolean
  /** Removes all but these names. */
  only?: NamePatterns
  /** Each takes the place of its name's fields, or is appended. A list repeats the name, and null or undefined removes it. */
  set?: Readonly<Record<string, Scalar | readonly Scalar[] | null | undefined>>
  /** Sorts the fields by name. Those of one name keep their order. */
  sort?: boolean
}

// biome-ignore format: several to a row
export const USUAL_SECRETS: readonly string[] = [
  '*passw*', '*secret*', '*token*', '*signature*', '*credential*', '*session*', '*sessid*', '*apikey*', '*accesskey*',
  '*csrf*', 'key', '*_key', '*-key', 'auth', 'authorization', 'sig', 'sid', 'pwd', 'pass', 'jwt', 'otp',
]

// biome-ignore format: several to a row
const TRACKING: readonly string[] = [
  'utm_*', 'fbclid', 'gclid', 'gclsrc', 'dclid', 'gbraid', 'wbraid', 'gad_source', 'msclkid', 'twclid', 'ttclid', 'yclid',
  'li_fat_id', 'srsltid', 'igshid', 'mc_cid', 'mc_eid', '_ga', '_gl', '_hsenc', '_hsmi', 'vero_id', 'oly_anon_id', 'oly_enc_id',
]

const NONE: readonly string[] = []
const MOST_CACHED = 64
const cache: (Patterns & { compiled: Compiled })[] = []

function areSame(one: readonly string[], other: readonly string[]): boolean {
  return one === other || (one.length === other.length && one.every((pattern, i) => pattern === other[i]))
}

function compiled(
  spared: readonly string[],
  chosen: readonly string[],
  usual: readonly string[],
  ignoresCase: boolean,
): Compiled {
  for (const known of cache) {
    const isAlike = known.usual === usual && known.ignoresCase === ignoresCase
    if (isAlike && areSame(known.chosen, chosen) && areSame(known.spared, spared)) return known.compiled
  }
  // Such a sign would end the name in a text, so the pattern would silently match nothing.
  if (ignoresCase && /[?&;#=,|"]/.test([...chosen, ...spared].join('')))
    throw new TypeError(
      'A name for "param" or "except" cannot hold any of ? & ; # = , | or a quote; give each name by itself',
    )
  const copy = (list: readonly string[]) => (list.length > 0 ? list.map(asKey) : NONE)
  const patterns = { spared: copy(spared), chosen: copy(chosen), usual, ignoresCase }
  cache.unshift({ ...patterns, compiled: compilePatterns(patterns) })
  cache.length = Math.min(cache.length, MOST_CACHED)
  return cache[0].compiled
}

function listOf(patterns: NamePatterns | undefined, option: string): readonly string[] {
  if (patterns === undefined) return NONE
  const list: readonly unknown[] = Array.isArray(patterns) ? patterns : [patterns]
  for (const pattern of list) {
    if (typeof pattern !== 'string' || pattern === '')
      throw new TypeError(
        `The option "${option}" takes names, not ${pattern === '' ? 'an empty one' : kindOf(pattern)}`,
      )
  }
  return list as readonly string[]
}

/** @throws {TypeError} */
export function redaction({ param, except, defaults, mask }: RedactOptions): Changes {
  const hasDefaults = defaults === undefined || checkBoolean(defaults, 'defaults')
  const chosen = listOf(param, 'param')
  if (!hasDefaults && chosen.length === 0)
    throw new TypeError('Without the usual names nothing would be masked; use "param"')
  if (mask !== undefined) checkString(mask, 'The option "mask"')
  if (mask !== undefined && !/^[\w.~-]+$/.test(mask))
    throw new TypeError(
      'The option "mask" takes only letters, digits and - . _ ~, which are safe in any format',
    )
  const patterns = compiled(listOf(except, 'except'), chosen, hasDefaults ? USUAL_SECRETS : NONE, true)
  return { patterns, text: mask ?? 'REDACTED', sorts: false, masksUserinfo: hasDefaults }
}

/** @throws {TypeError} */
export function editing({ drop, dropTracking, only, set, sort }: EditOptions): Changes {
  const kept = listOf(only, 'only')
  const dropped = only !== undefined && kept.length === 0 ? ['*'] : listOf(drop, 'drop')
  const patterns = compiled(
    kept,
    dropped,
    checkBoolean(dropTracking, 'dropTracking') ? TRACKING : NONE,
    false,
  )
  return {
    patterns,
    text: set === undefined ? '' : settingsOf(set),
    sorts: checkBoolean(sort, 'sort'),
    masksUserinfo: false,
  }
}

/** The pairs as a query, in which a name without `=` is to be removed. */
function settingsOf(set: NonNullable<EditOptions['set']>): string {
  if (typeof set !== 'object' || tagOf(set) !== 'Object')
    throw new TypeError(`The option "set" must be an object of names and values, not ${kindOf(set)}`)
  let text = ''
  for (const key of Object.keys(set)) {
    const given = set[key] ?? NONE
    const name = encodeValue(key)
    const pairs = Array.isArray(given)
      ? given.map((value) => pairOf(name, value)).join('&') || name
      : pairOf(name, given)
    text = text ? `${text}&${pairs}` : pairs
  }
  return text
}

function pairOf(name: string, value: unknown): string {
  const isScalar =
    typeof value === 'string' ||
    typeof value === 'boolean' ||
    typeof value === 'bigint' ||
    Number.isFinite(value)
  if (isScalar) return `${name}=${encodeValue(`${value}`)}`
  throw new TypeError(
    `A value in "set" must be a string, a finite number, a bigint or a boolean, not ${kindOf(value)}`,
  )
}

import { type Charset, checkCharset, type LegacyCodec } from '../codec/legacy/option.ts'
import { checkBoolean, checkLimit, checkOptions } from '../codec/options/arguments.ts'
import { policyFlags } from '../codec/options/signature.ts'
import type { InvalidPolicy } from '../codec/options/types.ts'
import { PLUS, UTF8 } from '../engine/flags.ts'
import { Rule } from '../engine/rule.ts'
import { checkDots, checkListKeys, checkShape, type Duplicates, type Shape } from './shape.ts'

/** The options of `parseFormEntries`. A limit throws and never truncates; `Infinity` lifts it. */
export interface FormEntriesOptions {
  /** Default `keep`, which loses nothing. `replace` gives the URL Standard's result. */
  invalid?: InvalidPolicy
  /** A `+` is a space. Default true. */
  plus?: boolean
  /** A legacy charset in place of UTF-8, from `percent-codec/charset`. */
  charset?: Charset
  /** The most fields and, counted apart, the most objects and lists that nesting makes. Default 100,000. */
  maxFields?: number
  /** In UTF-16 units, after decoding. Default 8,192. */
  maxNameLength?: number
}

/** The options that determine the type of the result. */
export interface ShapeOptions<List extends string = string, Rule extends Duplicates = Duplicates> {
  /** Keys, at any level, that hold a list whenever they are there. Gaps between their indices close. */
  lists?: readonly List[]
  /** What any other key holds if it repeats. Default `list`. */
  duplicates?: Rule
}

/** The options of `parseForm`. */
export interface FormOptions extends FormEntriesOptions, ShapeOptions {
  /** `omit` leaves out empty strings, and files with no name and no bytes. Default `keep`. */
  empty?: 'keep' | 'omit'
  /** Reads `a[b][]` as objects and lists. */
  nested?: boolean
  /** With `nested`, reads `a.b` as `a[b]`. */
  dots?: boolean
  /** The most keys in a nested name, after its first. Default 32. */
  maxDepth?: number
}

/** Checked options, with the defaults filled in. */
export interface FormSettings {
  readonly rule: Rule
  readonly charset: Pick<LegacyCodec, 'decode'> | undefined
  readonly maxFields: number
  readonly maxNameLength: number
  readonly nested: boolean
  readonly dots: boolean
  readonly maxDepth: number
  /** Absent unless `lists`, `duplicates` or `empty` is given. */
  readonly shape: Shape | undefined
  /** The value of a name with no `=`. Only qs tells it from an empty one. */
  readonly bare: string
}

export const ENTRIES_OPTIONS = ['invalid', 'plus', 'charset', 'maxFields', 'maxNameLength']
export const FORM_OPTIONS = /* @__PURE__ */ [
  'nested',
  'lists',
  'duplicates',
  'empty',
  'dots',
  'maxDepth',
].concat(ENTRIES_OPTIONS)

export const DEFAULT_MAX_FIELDS = 100_000

/** The compiled rules, keyed by their flags. */
const rules: Record<number, Rule> = /* @__PURE__ */ Object.create(null)
let defaults: FormSettings | undefined

export function formSettings(options: FormOptions | undefined, accepted = FORM_OPTIONS): FormSettings {
  if (options === undefined) {
    defaults ??= formSettings({})
    return defaults
  }
  const {
    invalid = 'keep',
    plus = true,
    charset,
    maxFields = DEFAULT_MAX_FIELDS,
    maxNameLength = 8192,
    nested,
    maxDepth = 32,
    lists,
    duplicates,
    empty,
    dots,
  } = checkOptions(options, accepted)
  const flags = policyFlags(invalid) | (checkBoolean(plus, 'plus') ? PLUS : 0) | UTF8
  rules[flags] ??= new Rule(true, flags, '')
  const hasShape = lists !== undefined || duplicates !== undefined || empty !== undefined
  const settings = {
    rule: rules[flags],
    charset: checkCharset(charset),
    maxFields: checkLimit(maxFields, 'maxFields'),
    maxNameLength: checkLimit(maxNameLength, 'maxNameLength'),
    nested: checkBoolean(nested, 'nested'),
    dots: checkDots(dots, nested),
    maxDepth: checkLimit(maxDepth, 'maxDepth'),
    shape: hasShape ? checkShape(lists, duplicates, empty) : undefined,
    bare: '',
  }
  if (nested && settings.shape) checkListKeys(settings.shape, settings.dots)
  return settings
}

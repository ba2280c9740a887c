import { PLUS, UTF8 } from '../../assembly/layout.ts'
import { checkBoolean, checkOptionNames } from '../codec/arguments.ts'
import { type Charset, checkCharset } from '../codec/charset.ts'
import type { InvalidPolicy } from '../codec/options.ts'
import { policyFlags } from '../codec/rules.ts'
import { Rule } from '../engine/rule.ts'

/** The options of `parseFormEntries`. A limit throws and never truncates; `Infinity` lifts it. */
export interface FormEntriesOptions {
  /** Default `replace`, as the URL Standard has it. */
  invalid?: InvalidPolicy
  /** A legacy charset in place of UTF-8, from `percent-codec/charset`. */
  charset?: Charset
  /** Default 100,000. */
  maxFields?: number
  /** In UTF-16 units, after decoding. Default 8,192. */
  maxNameLength?: number
}

/** The options of `parseForm`. */
export interface FormOptions extends FormEntriesOptions {
  /** Reads `a[b][]` as objects and lists. */
  nested?: boolean
  /** The most pairs of brackets in a nested name. Default 32. */
  maxDepth?: number
}

/** Checked options, with the defaults filled in. */
export interface FormSettings {
  readonly rule: Rule
  readonly charset: Charset | undefined
  readonly maxFields: number
  readonly maxNameLength: number
  readonly nested: boolean
  readonly maxDepth: number
}

export const ENTRIES_OPTIONS = ['invalid', 'charset', 'maxFields', 'maxNameLength']
export const FORM_OPTIONS = ['invalid', 'charset', 'maxFields', 'maxNameLength', 'nested', 'maxDepth']

const rules: Partial<Record<InvalidPolicy, Rule>> = {}
let defaults: FormSettings | undefined

export function formSettings(options: FormOptions | undefined, accepted = FORM_OPTIONS): FormSettings {
  if (options === undefined) {
    defaults ??= formSettings({})
    return defaults
  }
  checkOptionNames(options, accepted)
  const {
    invalid = 'replace',
    charset,
    maxFields = 100_000,
    maxNameLength = 8192,
    nested,
    maxDepth = 32,
  } = options
  const flags = policyFlags(invalid) | PLUS | UTF8
  rules[invalid] ??= new Rule(true, flags, '')
  return {
    rule: rules[invalid],
    charset: checkCharset(charset),
    maxFields: checkLimit(maxFields, 'maxFields'),
    maxNameLength: checkLimit(maxNameLength, 'maxNameLength'),
    nested: checkBoolean(nested, 'nested'),
    maxDepth: checkLimit(maxDepth, 'maxDepth'),
  }
}

export function checkLimit(limit: number, option: string): number {
  if (limit === Number.POSITIVE_INFINITY || (Number.isInteger(limit) && limit >= 0)) return limit
  throw new TypeError(`The option "${option}" must be a whole number or Infinity`)
}

// From a caller's options to the Rule that the kernels follow.
import {
  DISPLAY,
  GUARD,
  KEEP_ESCAPES,
  KEEP_SET,
  LINES,
  LOWER_HEX,
  PLUS,
  REPLACE,
  STRICT,
  UTF8,
} from '../../engine/flags.ts'
import { asKey } from '../../engine/names.ts'
import type { Rule } from '../../engine/rule.ts'
import { makeRule } from '../text/built-ins.ts'
import { checkBoolean, checkOptions, checkString, unknownChoice } from './arguments.ts'
import { SETS, without } from './sets.ts'
import type { DecodeIntoOptions, EncodeIntoOptions, EncodeOptions } from './types.ts'

type AnyOptions = EncodeOptions & EncodeIntoOptions & DecodeIntoOptions

export const ENCODING = ['set', 'keep', 'plus', 'invalid', 'escape', 'keepEscapes', 'hex'] as const
export const DECODING = ['set', 'keep', 'plus', 'invalid', 'display'] as const

const MAX_CACHED_RULES = 256
/** Room for every ASCII character in both `keep` and `escape`. */
const MAX_KEY_LENGTH = 512

/**
 * A rule and what it was made from. Its strings are copies: a caller's could be a slice that keeps a long text in
 * memory.
 */
interface Compiled {
  set: string
  keep: string
  escaped: string
  separators: string
  flags: number
  rule: Rule
}

/** V8 reads this faster than an `Object.create(null)`. */
const NO_OPTIONS: AnyOptions = /* @__PURE__ */ Object.setPrototypeOf({}, null)

/** The options that one public call takes, and the rules that it has compiled from them. */
export class Signature {
  readonly accepted: readonly string[]
  private readonly cache = new Map<string, Compiled>()
  private plain: Rule | undefined
  private last: Compiled | undefined

  constructor(
    private readonly direction: 'encode' | 'decode',
    extras: readonly (keyof AnyOptions)[],
    private readonly flags = 0,
  ) {
    this.accepted = [...(direction === 'encode' ? ENCODING : DECODING), ...extras]
  }

  /** Checks the names of a caller's options. Only its result may be read, or passed to `compile`. */
  check<Options extends AnyOptions>(options: Options | undefined): Options | undefined {
    return options === undefined ? undefined : checkOptions(options, this.accepted)
  }

  rule(options: AnyOptions | undefined): Rule {
    return this.compile(this.check(options))
  }

  /** `separators` are characters that stand between values. Encoding leaves them raw, and decoding never makes one. */
  compile(options: AnyOptions | undefined, separators = ''): Rule {
    if (options !== undefined || separators) return this.resolve(options ?? NO_OPTIONS, separators)
    this.plain ??= this.resolve(NO_OPTIONS, '')
    return this.plain
  }

  private resolve(options: AnyOptions, separators: string): Rule {
    const {
      set = 'unreserved',
      keep = '',
      escape: escaped = '',
      plus = set === 'form',
      hex,
      invalid,
    } = options
    let flags = this.flags
    if (checkBoolean(plus, 'plus')) flags |= PLUS
    if (checkBoolean(options.lines, 'lines')) flags |= LINES
    if (checkBoolean(options.keepEscapes, 'keepEscapes')) flags |= KEEP_ESCAPES
    if (options.binary !== undefined)
      flags = checkBoolean(options.binary, 'binary') ? flags & ~UTF8 : flags | UTF8
    if (hex === 'lower') flags |= LOWER_HEX
    else if (hex !== undefined && hex !== 'upper') throw unknownChoice('hex', ['upper', 'lower'])
    if (!checkBoolean(options.display, 'display'))
      flags |= policyFlags(invalid === undefined ? 'throw' : invalid)
    else if (invalid === undefined || invalid === 'keep') flags |= DISPLAY
    else throw new TypeError('The option "display" keeps bad input as written, so "invalid" can only be keep')

    const { last } = this
    const hasSameCharacters = last?.set === set && last.keep === keep && last.escaped === escaped
    if (hasSameCharacters && last.flags === flags && last.separators === separators) return last.rule
    if (typeof set !== 'string' || !Object.hasOwn(SETS, set)) throw unknownChoice('set', Object.keys(SETS))
    checkAscii(keep, 'keep')
    checkAscii(escaped, 'escape')

    const key = `${flags} ${set} ${keep.length} ${keep}${separators}\x80${escaped}`
    let compiled = this.cache.get(key)
    if (!compiled) {
      const rule =
        this.direction === 'encode'
          ? encodingRule(SETS[set], keep, escaped, separators, flags)
          : decodingRule(keep, separators, flags)
      if (key.length > MAX_KEY_LENGTH) return rule
      compiled = { set: asKey(set), keep: asKey(keep), escaped: asKey(escaped), separators, flags, rule }
      if (this.cache.size === MAX_CACHED_RULES) this.cache.clear()
      this.cache.set(asKey(key), compiled)
    }
    this.last = compiled
    return compiled.rule
  }
}

export function policyFlags(invalid: unknown): number {
  if (invalid === 'throw') return STRICT
  if (invalid === 'replace') return REPLACE
  if (invalid === 'keep') return 0
  throw unknownChoice('invalid', ['throw', 'replace', 'keep'])
}

function checkAscii(value: unknown, option: string): void {
  checkString(value, `The option "${option}"`)
  if (/[\x80-\uffff]/.test(value)) throw new TypeError(`The option "${option}" takes only ASCII characters`)
}

function encodingRule(set: string, keep: string, escaped: string, separators: string, flags: number): Rule {
  if (keep.includes('%'))
    throw new TypeError('Keeping "%" would garble the result; use the option "keepEscapes"')
  let kept = without(set + keep, escaped)
  if (flags & PLUS) kept = `${without(kept, '+')} `
  if (flags & KEEP_ESCAPES) kept = without(kept, '%')
  if (flags & LINES) kept += '\n'
  return makeRule(false, flags, kept + separators)
}

function decodingRule(keep: string, separators: string, flags: number): Rule {
  // %25 is kept too. Otherwise %252F would decode to %2F, and look like an escape that was kept.
  let kept = keep && `${keep}%`
  const guard = flags & LINES ? `${separators}\r\n` : separators
  if (!(flags & STRICT)) kept += guard
  else if (guard) flags |= GUARD
  if (flags & DISPLAY) kept += `%"\\\x7f${String.fromCharCode(...Array(0x20).keys())}`
  return makeRule(true, kept ? flags | KEEP_SET : flags, kept, flags & GUARD ? guard : '')
}

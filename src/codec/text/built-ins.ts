// Where the engine cannot beat the runtime's own function, that function does the work.
import { KEEP_SET, STRICT } from '../../engine/flags.ts'
import { IS_BUN } from '../../engine/memory.ts'
import { Rule } from '../../engine/rule.ts'
import { SETS } from '../options/sets.ts'
import { SHORT_TO_DECODE } from './short-decode.ts'

/**
 * The built-ins and the rule that each follows. They are saved at load, since a program may replace the globals with
 * this package's functions.
 */
const BUILT_INS = /* @__PURE__ */ (() => ({
  encodeURI: { call: encodeURI, decodes: false, flags: STRICT, set: SETS.uri },
  encodeURIComponent: { call: encodeURIComponent, decodes: false, flags: STRICT, set: SETS.component },
  decodeURI: { call: decodeURI, decodes: true, flags: STRICT | KEEP_SET, set: '#$&+,/:;=?@' },
  decodeURIComponent: { call: decodeURIComponent, decodes: true, flags: STRICT, set: '' },
}))()

export type BuiltInName = keyof typeof BUILT_INS

export const builtInOf = (name: BuiltInName): ((text: string) => string) => BUILT_INS[name].call

export function ruleOf(name: BuiltInName): Rule {
  const { decodes, flags, set } = BUILT_INS[name]
  return makeRule(decodes, flags, set)
}

/** Makes a rule, and attaches the built-in that gives the same results, if there is one. */
export function makeRule(decodes: boolean, flags: number, set: string, guard = ''): Rule {
  const same = Object.values(BUILT_INS).find(
    (one) => one.decodes === decodes && one.flags === flags && one.set === set,
  )
  return new Rule(decodes, flags, set, guard, same?.call)
}

/** Whether text is too long for a plain loop and too short to repay a call into the engine. Bun's decoders beat the loop too. */
export const suitsBuiltInDecoder = (length: number) =>
  IS_BUN ? length <= 96 : length > SHORT_TO_DECODE && length <= 68

/** Undefined if there is no such built-in, or if it throws: the engine then finds the cause and the place. */
export function tryBuiltIn(text: string, { builtIn }: Rule): string | undefined {
  try {
    return builtIn?.(text)
  } catch {
    return undefined
  }
}

// Where the engine cannot beat the runtime's own function, that function does the work.
import { KEEP_SET, STRICT } from '../../engine/flags.ts'
import { type BuiltIn, Rule } from '../../engine/rule.ts'
import { SETS } from '../options/sets.ts'

/** What `decodeURI` leaves escaped. */
export const URI_RESERVED = '#$&+,/:;=?@'

/** Taken at load, so that a program may put the twins in their place. */
const builtIns = /* @__PURE__ */ (() => ({ encodeURI, encodeURIComponent, decodeURI, decodeURIComponent }))()

/** A rule that knows the built-in which follows it too, if one does. */
export function makeRule(decodes: boolean, flags: number, set: string, guard = ''): Rule {
  let builtIn: BuiltIn | undefined
  if (decodes && flags === STRICT) builtIn = builtIns.decodeURIComponent
  if (decodes && flags === (STRICT | KEEP_SET) && set === URI_RESERVED) builtIn = builtIns.decodeURI
  if (!decodes && flags === STRICT && set === SETS.component) builtIn = builtIns.encodeURIComponent
  if (!decodes && flags === STRICT && set === SETS.uri) builtIn = builtIns.encodeURI
  return new Rule(decodes, flags, set, guard, builtIn)
}

/** Undefined if there is no such built-in, or if it throws: the engine then finds the cause and the place. */
export function tryBuiltIn(text: string, { builtIn }: Rule): string | undefined {
  try {
    return builtIn?.(text)
  } catch {
    return undefined
  }
}

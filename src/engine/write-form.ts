// Encodes a whole form in one kernel call. A separator that the rule leaves raw stands for each `=` and `&` between
// the names and values, and is overwritten afterwards.
import { OUTPUT } from '../../assembly/portable/bytes/layout.ts'
import { AMPERSAND, EQUALS } from './ascii.ts'
import { readText } from './core/kernels.ts'
import { liveEngine } from './core/live.ts'
import { Fault } from './fault.ts'
import { admission, asKey } from './names.ts'
import { SEPARATOR } from './rows.ts'
import { Rule } from './rule.ts'

const MAX_CACHED_FIELDS = 256
const MAX_CACHED_LENGTH = 100

/** Recent names by their place in a form, and each between separators. Joining fewer strings saves an eighth. */
const names = /* @__PURE__ */ new Array<string>(MAX_CACHED_FIELDS).fill('')
const enclosedNames = /* @__PURE__ */ names.map(() => SEPARATOR + SEPARATOR)
const admits = /* @__PURE__ */ admission()

const joiningRules = /* @__PURE__ */ new WeakMap<Rule, Rule>()

/**
 * `fields` alternates names and values, which with their separators must fit a window. Gives undefined at a fault, or
 * if one of them holds the separator.
 */
export function writeForm(fields: readonly string[], rule: Rule): string | undefined {
  let joined = fields[0] + SEPARATOR + fields[1]
  for (let i = 2; i < fields.length; i += 2) joined = joined + enclosed(fields[i], i >> 1) + fields[i + 1]
  const { kernels, memory } = liveEngine()
  const text = kernels.convertText(joined, joiningRule(rule))
  if (text instanceof Fault) return undefined
  const { bytes, view } = memory
  // Encoding shortens nothing, so each search can skip the length that the text had.
  for (let i = 0, at = OUTPUT; i < fields.length; i += 2) {
    at = nextSeparator(view, at + fields[i].length)
    bytes[at++] = EQUALS
    if (i + 2 === fields.length) break
    at = nextSeparator(view, at + fields[i + 1].length)
    bytes[at++] = AMPERSAND
  }
  const form = readText(memory, text, 0, text.length)
  return form.includes(SEPARATOR) ? undefined : form
}

function enclosed(name: string, field: number): string {
  const place = field % MAX_CACHED_FIELDS
  if (names[place] === name) return enclosedNames[place]
  const text = SEPARATOR + name + SEPARATOR
  if (place === field && name.length <= MAX_CACHED_LENGTH && admits()) {
    names[place] = asKey(name)
    enclosedNames[place] = asKey(text)
  }
  return text
}

function joiningRule(rule: Rule): Rule {
  let joining = joiningRules.get(rule)
  if (!joining) {
    const kept = [...rule.members.keys()].filter((code) => rule.members[code])
    joining = new Rule(false, rule.flags, String.fromCharCode(...kept) + SEPARATOR)
    joiningRules.set(rule, joining)
  }
  return joining
}

/** Takes four bytes at a time. In encoded text, adding 0x7e sets the top bit of every byte but the separator. */
function nextSeparator(view: DataView, at: number): number {
  for (; ; at += 4) {
    const found = ~(view.getInt32(at, true) + 0x7e7e7e7e) & 0x80808080
    if (found) return at + ((31 - Math.clz32(found & -found)) >> 3)
  }
}

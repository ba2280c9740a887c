// https://url.spec.whatwg.org/#string-percent-encode-after-encoding
import { KEEP_ESCAPES, LOWER_HEX, PLUS, REPLACE } from '../../assembly/layout.ts'
import { PERCENT, SPACE } from '../engine/ascii.ts'
import type { Rule } from '../engine/rule.ts'
import { findLoneSurrogate } from '../engine/scalar/to-utf8.ts'
import type { Charset } from './charset.ts'
import { asTooLarge, loneSurrogate } from './errors.ts'

/** A rule in the charset's terms. It always escapes `%` and controls, so those that the rule keeps are restored. */
interface Plan {
  printables: string
  restore: RegExp | undefined
}

const plans = /* @__PURE__ */ new WeakMap<Rule, Plan>()

function planFor(rule: Rule): Plan {
  let plan = plans.get(rule)
  if (plan) return plan
  let printables = ''
  const kept: string[] = []
  for (let code = 0; code < 0x80; code++) {
    const printable = code >= SPACE && code < 0x7f
    if (printable && (code === PERCENT || !rule.members[code])) printables += String.fromCharCode(code)
    if (rule.members[code] && (code === PERCENT || !printable))
      kept.push(`%${code.toString(16).padStart(2, '0')}`)
  }
  plan = { printables, restore: kept.length > 0 ? new RegExp(kept.join('|'), 'gi') : undefined }
  plans.set(rule, plan)
  return plan
}

export function encodeLegacy(text: string, rule: Rule, charset: Charset): string {
  const { flags } = rule
  const lone = flags & REPLACE ? -1 : findLoneSurrogate(text)
  if (lone >= 0) throw loneSurrogate(lone)

  const { printables, restore } = planFor(rule)
  function encodePart(part: string): string {
    let escaped = charset.escape(part, printables, (flags & PLUS) !== 0)
    if (flags & LOWER_HEX) escaped = escaped.replace(/(?:%..){1,256}/g, (run) => run.toLowerCase())
    return restore ? escaped.replace(restore, decodeURIComponent) : escaped
  }
  try {
    if (!(flags & KEEP_ESCAPES)) return encodePart(text)
    // Escapes are set aside as text: among the bytes, 0x25 may be half of a character.
    return text
      .split(/(%[\da-f]{2})/i)
      .map((part, i) => (i & 1 ? part : encodePart(part)))
      .join('')
  } catch (error) {
    throw asTooLarge(error)
  }
}

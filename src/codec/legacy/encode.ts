// https://url.spec.whatwg.org/#string-percent-encode-after-encoding

import { PERCENT, SPACE } from '../../engine/ascii.ts'
import { KEEP_ESCAPES, LOWER_HEX, PLUS, REPLACE } from '../../engine/flags.ts'
import { Rule } from '../../engine/rule.ts'
import { asTooLarge, loneSurrogate, PercentError } from '../errors.ts'
import type { LegacyCodec } from './option.ts'

/** Encodes text, then escapes `printables` and the bytes that are not printable ASCII. */
type Escape = (text: string, printables: string, plus: boolean) => string

/** Escapes are mended in slices: one `replace` with very many matches ends the process. */
const SLICES = /(?:[^%]|%..){1,4096}/g

/** A rule in the charset's terms. It always escapes `%` and controls, so those that the rule keeps are restored. */
interface Plan {
  printables: string
  restore: RegExp | undefined
}

const plans = /* @__PURE__ */ new WeakMap<Rule, Plan>()

function planFor(rule: Rule): Plan {
  let printables = ''
  const kept: string[] = []
  for (let code = 0; code < 0x80; code++) {
    const printable = code >= SPACE && code < 0x7f
    if (printable && (code === PERCENT || !rule.members[code])) printables += String.fromCharCode(code)
    if (rule.members[code] && (code === PERCENT || !printable))
      kept.push(`%${code.toString(16).padStart(2, '0')}`)
  }
  const plan = { printables, restore: kept.length > 0 ? new RegExp(kept.join('|'), 'gi') : undefined }
  plans.set(rule, plan)
  return plan
}

export function legacyEncoder(
  name: string,
  escapeText: Escape,
  decode: LegacyCodec['decode'],
): LegacyCodec['encode'] {
  const lenient = new Rule(true, REPLACE, '')
  /** 1 for each code point that has been seen to read back as itself. */
  let sound: Uint8Array | undefined

  /** The standard writes `&#321;` for what a charset lacks, and a few near misses, such as `\` for `¥`. */
  function checkCharacters(text: string): void {
    sound ??= new Uint8Array(0x110000)
    for (let at = 0, point = 0; at < text.length; at += point > 0xffff ? 2 : 1) {
      point = text.codePointAt(at) as number
      if (sound[point]) continue
      if (point >> 11 === 0x1b) throw loneSurrogate(at)
      const character = String.fromCodePoint(point)
      const escaped = escapeText(character, '%', false)
      if (decode(escaped, 0, escaped.length, lenient) !== character) {
        throw new PercentError('INVALID_CHARSET', `A character has no form in ${name}`, { offset: at })
      }
      sound[point] = 1
    }
  }

  function encodePart(part: string, rule: Rule): string {
    const { printables, restore } = plans.get(rule) ?? planFor(rule)
    const escaped = escapeText(part, printables, (rule.flags & PLUS) !== 0)
    if (!restore && !(rule.flags & LOWER_HEX)) return escaped
    return escaped.replace(SLICES, (slice) => {
      const cased = rule.flags & LOWER_HEX ? slice.replace(/(?:%..)+/g, (run) => run.toLowerCase()) : slice
      return restore ? cased.replace(restore, decodeURIComponent) : cased
    })
  }

  return (text, rule) => {
    if (!(rule.flags & REPLACE)) checkCharacters(text)
    try {
      let result = ''
      let done = 0
      // Escapes are set aside as text: among the bytes, 0x25 may be half of a character.
      for (const kept of rule.flags & KEEP_ESCAPES ? text.matchAll(/(?:%[\da-f]{2}){1,4096}/gi) : []) {
        result += encodePart(text.slice(done, kept.index), rule) + kept[0]
        done = kept.index + kept[0].length
      }
      return result + encodePart(text.slice(done), rule)
    } catch (error) {
      throw asTooLarge(error)
    }
  }
}

// https://url.spec.whatwg.org/#string-percent-encode-after-encoding

import { PERCENT, SPACE } from '../../engine/ascii.ts'
import { KEEP_ESCAPES, LOWER_HEX, PLUS, REPLACE } from '../../engine/flags.ts'
import { Memory } from '../../engine/memory.ts'
import { Rule } from '../../engine/rule.ts'
import { asTooLarge, loneSurrogate, PercentError } from '../errors.ts'
import type { LegacyCodec } from './option.ts'

/** Encodes text, then escapes `printables` and the bytes that are not printable ASCII. */
type Escape = (text: string, printables: string, plus: boolean) => string

// Special values in the table `known`. No charset writes a character as these bytes.
const LACKING = -1
const NEEDS_SHIFTS = -2

/** The scratch memory has room for one more character after this many bytes. */
const SCRATCH_FULL = 32_768
const scratch = /* @__PURE__ */ new Memory(new ArrayBuffer(SCRATCH_FULL + 16))

/** Escapes are rewritten a slice at a time, because V8 crashes on one `replace` with very many matches. */
const SLICES = /(?:[^%]|%..){1,4096}/g

/**
 * A rule, translated for an `Escape`. Such a function always escapes `%` and controls, so `restore` matches the escapes
 * of those that the rule keeps.
 */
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
  /** For each code point: its bytes, the first in the lowest bits, or LACKING or NEEDS_SHIFTS. */
  let known: Int32Array | undefined

  /**
   * Checks a character by decoding it again. The standard's encoder never fails: it writes `&#321;` for what a charset
   * lacks, or a substitute such as `\` for `¥`.
   */
  function lookUp(point: number): number {
    const character = String.fromCodePoint(point)
    const escaped = escapeText(character, '%', false)
    if (decode(escaped, 0, escaped.length, lenient) !== character) return LACKING
    const bytes = unescape(escaped)
    return bytes.length > 4
      ? NEEDS_SHIFTS
      : [...bytes].reduceRight((all, byte) => (all << 8) | byte.charCodeAt(0), 0)
  }

  function bytesOf(point: number): number {
    known ??= new Int32Array(0x110000)
    // NUL is a zero byte in every charset, so it looks as if it were never looked up.
    if (known[point] === 0 && point > 0) known[point] = lookUp(point)
    return known[point]
  }

  function checkCharacters(text: string): void {
    for (let at = 0, point = 0; at < text.length; at += point > 0xffff ? 2 : 1) {
      point = text.codePointAt(at) as number
      if (point >> 11 === 0x1b) throw loneSurrogate(at)
      if (bytesOf(point) === LACKING)
        throw new PercentError('INVALID_CHARSET', `A character has no form in ${name}`, { offset: at })
    }
  }

  /** Gives undefined if the charset lacks a character, or needs a shift sequence to write it. */
  function encodeByTable(text: string, { expansions }: Rule): string | undefined {
    const { view } = scratch
    let result = ''
    let out = 0
    for (let at = 0, { length } = text; at < length; at++) {
      if (out > SCRATCH_FULL) {
        result += scratch.readAscii(0, out)
        out = 0
      }
      let point = String.prototype.charCodeAt.call(text, at)
      if (point >> 10 === 0x36) point = text.codePointAt(at++) as number
      let bytes = bytesOf(point)
      if (bytes === LACKING || bytes === NEEDS_SHIFTS) return undefined
      do {
        const expansion = expansions[bytes & 0xff]
        view.setInt32(out, expansion, true)
        out += expansion >> 24
        bytes >>>= 8
      } while (bytes !== 0)
    }
    return result + scratch.readAscii(0, out)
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
    try {
      const hasKeptEscapes = rule.flags & KEEP_ESCAPES && text.includes('%')
      const byTable = hasKeptEscapes ? undefined : encodeByTable(text, rule)
      if (byTable !== undefined) return byTable
      if (!(rule.flags & REPLACE)) checkCharacters(text)
      let result = ''
      let done = 0
      // Escapes to keep are found in the text, not in the encoded bytes, where 0x25 may be half of a character.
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

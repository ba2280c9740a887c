// The routes that a string can take: docs/architecture.md has the table.

import { convertText, losesToBuiltIns } from '../../engine/convert.ts'
import type { Fault } from '../../engine/fault.ts'
import { DISPLAY, KEEP_ESCAPES, PLUS, WINDOW } from '../../engine/flags.ts'
import { gatherText } from '../../engine/gather-text.ts'
import type { Rule } from '../../engine/rule.ts'
import { nextCut } from '../cuts.ts'
import { asTooLarge, decodingFault, loneSurrogate } from '../errors.ts'
import type { Source } from '../source.ts'
import { tryBuiltIn } from './built-ins.ts'
import { decodeShort, SHORT_TO_DECODE } from './short-decode.ts'
import { SHORT_TO_ENCODE, shortEncoder } from './short-encode.ts'

export function encodeString(text: string, rule: Rule): string {
  const { length } = text
  const isShort = length <= SHORT_TO_ENCODE && !(rule.flags & KEEP_ESCAPES && text.includes('%'))
  const written = isShort ? shortEncoder.write(text, 0, rule) : -1
  if (written < 0) return convertInEngine(text, rule)
  return written === length && !(rule.flags & PLUS) ? text : shortEncoder.read(written)
}

export function decodeString(text: string, rule: Rule): string {
  return (text.length <= SHORT_TO_DECODE ? decodeShort(text, rule) : undefined) ?? decodeInEngine(text, rule)
}

function decodeInEngine(text: string, rule: Rule): string {
  const hasWork = rule.flags & DISPLAY || text.includes('%') || (rule.flags & PLUS && text.includes('+'))
  return hasWork ? convertInEngine(text, rule) : text
}

function convertInEngine(text: string, rule: Rule): string {
  const { length } = text
  const done = losesToBuiltIns(length) ? tryBuiltIn(text, rule) : undefined
  if (done !== undefined) return done
  return length > WINDOW ? convertLong(text, rule) : orThrow(convertText(text, rule), text, rule)
}

/** Converts a source of any length to a new string. If the source is bytes, the rule must decode, with the UTF8 flag. */
export function convertLong(source: Source, rule: Rule): string {
  const cutAfter = (from: number) => nextCut(source, from, source.length, WINDOW, rule)
  try {
    return orThrow(gatherText(source, rule, cutAfter), source, rule)
  } catch (error) {
    throw asTooLarge(error)
  }
}

function orThrow(result: string | Fault, source: Source, rule: Rule): string {
  if (typeof result === 'string') return result
  throw rule.decodes ? decodingFault(source, result.offset) : loneSurrogate(result.offset)
}

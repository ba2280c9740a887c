// Strings of any length, through the window.
import { DISPLAY, INPUT, KEEP_ESCAPES, PLUS, WINDOW } from '../../assembly/layout.ts'
import { liveEngine } from '../engine/index.ts'
import type { Rule } from '../engine/rule.ts'
import { tryBuiltIn } from './built-ins.ts'
import { nextCut } from './cuts.ts'
import { decodingFault, loneSurrogate } from './errors.ts'
import { decodeShort, SHORT_TO_DECODE } from './short-decode.ts'
import { SHORT_TO_ENCODE, shortEncoder } from './short-encode.ts'
import { TextBuilder } from './text-builder.ts'

export function encodeString(text: string, rule: Rule): string {
  const isShort = text.length <= SHORT_TO_ENCODE && !(rule.flags & KEEP_ESCAPES && text.includes('%'))
  const length = isShort ? shortEncoder.write(text, 0, rule) : -1
  if (length < 0) return encodeInEngine(text, rule)
  return isUnchanged(text, length, rule) ? text : shortEncoder.read(length)
}

export function decodeString(text: string, rule: Rule): string {
  return (text.length <= SHORT_TO_DECODE ? decodeShort(text, rule) : undefined) ?? decodeInEngine(text, rule)
}

function encodeInEngine(text: string, rule: Rule): string {
  const { kernels, memory, slowerUpTo } = liveEngine()
  const done = text.length <= slowerUpTo ? tryBuiltIn(text, rule) : undefined
  if (done !== undefined) return done
  if (text.length > WINDOW) return convertLong(text, rule)
  const result = kernels.encodeText(text, rule)
  if (result < 0) throw loneSurrogate(~result)
  return isUnchanged(text, result >> 1, rule) ? text : memory.read(result)
}

/** Only a `+` for a space leaves the length as it was. */
function isUnchanged(text: string, encodedLength: number, rule: Rule): boolean {
  return encodedLength === text.length && !(rule.flags & PLUS)
}

function decodeInEngine(text: string, rule: Rule): string {
  if (!(rule.flags & DISPLAY) && !text.includes('%') && !(rule.flags & PLUS && text.includes('+')))
    return text
  const { kernels, memory, slowerUpTo } = liveEngine()
  const done = text.length <= slowerUpTo ? tryBuiltIn(text, rule) : undefined
  if (done !== undefined) return done
  if (text.length > WINDOW) return convertLong(text, rule)
  const result = kernels.decodeText(text, rule)
  if (result < 0) throw decodingFault(text, ~result)
  return memory.read(result)
}

/** Always makes a new string. Bytes can only be decoded, by a rule that has the UTF8 flag. */
export function convertLong(source: string | Uint8Array, rule: Rule): string {
  const { kernels, memory } = liveEngine()
  const builder = new TextBuilder(memory)
  for (let from = 0, to: number; from < source.length; from = to) {
    to = nextCut(source, from, source.length, WINDOW, rule)
    let result: number
    if (typeof source !== 'string') {
      memory.bytes.set(source.subarray(from, to), INPUT)
      result = kernels.decodeToText(to - from, rule)
    } else if (rule.decodes) result = kernels.decodeText(source.slice(from, to), rule)
    else result = kernels.encodeText(source.slice(from, to), rule)
    if (result < 0) throw rule.decodes ? decodingFault(source, from + ~result) : loneSurrogate(from + ~result)
    builder.add(result)
  }
  return builder.take()
}

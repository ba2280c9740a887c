// Converts one window, which is the most input that a kernel takes in one call.
import { INPUT, OUTPUT } from '../../assembly/portable/bytes/layout.ts'
import { readText } from './core/kernels.ts'
import { liveEngine } from './core/live.ts'
import { Fault } from './fault.ts'
import { PLUS, WINDOW } from './flags.ts'
import { findLoneSurrogate } from './memory.ts'
import type { Rule } from './rule.ts'

/** TextEncoder and TextDecoder cost a browser about half a microsecond a call. */
const SLOWER_WITHOUT_BUFFER = 512

/** Whether the runtime's own URI functions are faster on a string of this length. */
export function losesToBuiltIns(length: number): boolean {
  const { reason, memory } = liveEngine()
  return reason !== undefined || (!memory.copier && length <= SLOWER_WITHOUT_BUFFER)
}

export function convertText(window: string, rule: Rule): string | Fault {
  const { kernels, memory } = liveEngine()
  const text = kernels.convertText(window, rule)
  if (text instanceof Fault) return text
  // In encoding, only a `+` for a space leaves the length as it was.
  const isSame = !rule.decodes && text.length === window.length && !(rule.flags & PLUS)
  return isSame ? window : readText(memory, text, 0, text.length)
}

/**
 * Converts at most a window of bytes, and gives a view of the result that holds until the engine's next use. It calls
 * no method of `window`, which may be a caller's own array.
 */
export function convertToView(window: Uint8Array, length: number, rule: Rule): Uint8Array | Fault {
  const { kernels, memory } = liveEngine()
  memory.bytes.set(window, INPUT)
  const written = kernels.convert(INPUT, INPUT + length, OUTPUT, rule)
  return typeof written === 'number' ? new Uint8Array(memory.buffer, OUTPUT, written) : written
}

/** Returns the length of the result, which is written only if it fits. */
export function convertWindow(
  window: Uint8Array,
  target: Uint8Array,
  at: number,
  rule: Rule,
): number | Fault {
  const result = convertToView(window, window.length, rule)
  if (result instanceof Fault) return result
  if (at + result.length <= target.length) target.set(result, at)
  return result.length
}

/** As `convertToView`, for the UTF-8 of a string. Gives nothing if that may not fit a window, and at any fault. */
export function convertTextToView(text: string, rule: Rule): Uint8Array | undefined {
  if (text.length * 3 > WINDOW) return undefined
  const { kernels, memory } = liveEngine()
  let written: number | Fault
  if (rule.decodes) {
    const length = memory.writeUtf8(text, INPUT)
    if (length < 0 || (length > text.length && findLoneSurrogate(text) >= 0)) return undefined
    written = kernels.convert(INPUT, INPUT + length, OUTPUT, rule)
  } else {
    const encoded = kernels.convertText(text, rule)
    written = encoded instanceof Fault ? encoded : encoded.length
  }
  return typeof written === 'number' ? new Uint8Array(memory.buffer, OUTPUT, written) : undefined
}

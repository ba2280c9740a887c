// One window in, one result out.
import { INPUT, OUTPUT } from '../../assembly/portable/layout.ts'
import { readText } from './core/kernels.ts'
import { liveEngine } from './core/live.ts'
import { Fault } from './fault.ts'
import { PLUS } from './flags.ts'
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

/** Returns the length of the result, which is written only if it fits. */
export function convertWindow(
  window: Uint8Array,
  target: Uint8Array,
  at: number,
  rule: Rule,
): number | Fault {
  const { kernels, memory } = liveEngine()
  memory.bytes.set(window, INPUT)
  const length = kernels.convert(INPUT, INPUT + window.length, OUTPUT, rule)
  if (typeof length === 'number' && at + length <= target.length)
    target.set(memory.bytes.subarray(OUTPUT, OUTPUT + length), at)
  return length
}

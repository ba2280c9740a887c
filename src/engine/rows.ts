import { FIELDS } from '../../assembly/layout.ts'
import { liveEngine } from './core/live.ts'
import { Fault } from './fault.ts'
import type { Rule } from './rule.ts'
import { Slicer } from './slicer.ts'

/**
 * Converts a window of rows that each end in NUL, by a rule that lets NUL through. The results replace the strings
 * among `rows` from `first` to `end`. Returns false, having changed nothing, at a fault or a NUL within a row.
 */
export function convertRows(
  window: string,
  rule: Rule,
  rows: unknown[],
  first: number,
  end: number,
): boolean {
  const { kernels, memory } = liveEngine()
  const text =
    kernels.findNuls && (rule.decodes ? kernels.decodeText(window, rule) : kernels.encodeText(window, rule))
  if (!text || text instanceof Fault || kernels.findNuls?.(text) !== end - first) return false
  const { words } = memory
  const slicer = new Slicer(memory, text)
  for (let row = first, start = 0; row < end; row++) {
    const nul = words[(FIELDS >> 2) + row - first]
    if (typeof rows[row] === 'string') rows[row] = slicer.read(start, nul)
    start = nul + 1
  }
  return true
}

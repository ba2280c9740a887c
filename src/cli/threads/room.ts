import { readFileSync } from 'node:fs'

/** What a thread may yet add to its address space, for its heap and its blocks. */
const GROWTH = 512 * 1024 * 1024

/**
 * How many threads fit under `ulimit -v`. V8 aborts the process if one does not. What a thread reserves differs by
 * gigabytes between runtimes, so each is taken to need as much as the main thread, which must have its filter by now.
 */
export function threadsThatFit(): number {
  const limit = numberIn('limits', /^Max address space +(\d+)/m)
  if (!limit) return Number.POSITIVE_INFINITY
  return Math.floor(limit / (numberIn('status', /^VmSize:\s*(\d+)/m) * 1024 + GROWTH))
}

/** NaN where Linux's /proc does not say. */
function numberIn(file: string, pattern: RegExp): number {
  try {
    return Number(pattern.exec(readFileSync(`/proc/self/${file}`, 'latin1'))?.[1])
  } catch {
    return Number.NaN
  }
}

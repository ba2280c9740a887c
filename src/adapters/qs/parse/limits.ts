// The errors of the limits, in the words that qs's README gives.
import type { Step } from './path.ts'
import type { ParseSettings } from './settings.ts'

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`

/** Whether a list of this length is past `arrayLimit`. Under `throwOnLimitExceeded` it throws instead. */
export function overflows(length: number, { arrayLimit, throwOnLimitExceeded }: ParseSettings): boolean {
  if (!(length > arrayLimit)) return false
  if (!throwOnLimitExceeded) return true
  throw new RangeError(`Array limit exceeded. Only ${counted(arrayLimit, 'element')} allowed in an array.`)
}

/** Under `throwOnLimitExceeded`. A number that is too long to be an index is past the limit all the same. */
export function checkIndices(steps: Step[], settings: ParseSettings): void {
  steps.forEach((step, depth) => {
    if (typeof step === 'number' || (depth > 0 && /^[1-9]\d*$/.test(step)))
      overflows(Number(step) + 1, settings)
  })
}

export function pastParameterLimit(limit: number): RangeError {
  return new RangeError(`Parameter limit exceeded. Only ${counted(limit, 'parameter')} allowed.`)
}

export function pastDepth(depth: number): RangeError {
  return new RangeError(`Input depth exceeded depth option of ${depth} and strictDepth is true`)
}

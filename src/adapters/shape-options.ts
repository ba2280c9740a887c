// A drop-in ignores options that it does not know, as its original does. These are options of `parseForm`, so whoever
// gives one expects it to work.
import { ownOptions } from '../codec/options/arguments.ts'

const SHAPE_OPTIONS = ['lists', 'duplicates', 'dots', 'empty']

/** What to use in place of each option. `call` serves for the rest, and null marks one that the drop-in has. */
export interface Advice {
  readonly call: string
  readonly dots?: string
  readonly duplicates?: string | null
}

/** For the options of qs, and for a drop-in that takes those as its option `qs`. */
export const FOR_QS: Advice = { call: 'parseForm', dots: '"allowDots"', duplicates: null }
export const BESIDE_QS = { dots: '"qs: { allowDots }"', duplicates: '"qs: { duplicates }"' }

export function refuseShapeOptions(options: object | null | undefined, advice: Advice): void {
  for (const name in options) {
    if (!SHAPE_OPTIONS.includes(name) || (name === 'duplicates' && advice.duplicates === null)) continue
    if (Reflect.get(ownOptions(options), name) === undefined) continue
    const instead = Reflect.get(ownOptions(advice), name)
    throw new TypeError(
      `This drop-in has no option "${name}"; use ${instead ?? `${advice.call}, which takes it`}`,
    )
  }
}

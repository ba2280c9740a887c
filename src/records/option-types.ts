// The kinds of value that an option can have: how each is written as a flag, and how it is checked.
import { type Charset, checkCharset } from '../codec/legacy/option.ts'
import { checkBoolean, kindOf } from '../codec/options/arguments.ts'
import { MAX_NAMES } from '../engine/records/codes.ts'

/** A name, or a number that counts from 1. Give a list for several. */
export type FieldChoice = string | number | readonly (string | number)[]

export interface Type<Value> {
  /** What a flag's value is called. A flag without one is a switch. */
  label?: string
  repeats?: boolean
  /** From a flag's text to the value, where those differ. */
  parse?(text: string): unknown
  /** Says what is wrong with a value, or throws a TypeError. Without this, the codec or the writer checks it. */
  fault?(value: Value, name: string): string | false | undefined
}

export const SWITCH: Type<boolean> = { fault: (value, name) => void checkBoolean(value, name) }

export const CHARSET: Type<Charset> = { label: 'LABEL', fault: (value) => void checkCharset(value) }

export const text = <Value extends string>(label: string): Type<Value> => ({ label })

export function count(most: number, what: string): Type<number> {
  return {
    label: 'N',
    parse: (digits) => (/^[1-9]\d*$/.test(digits) ? Number(digits) : Number.NaN),
    fault: (value) => !(Number.isInteger(value) && value >= 1 && value <= most) && `must be ${what}`,
  }
}

/** A size such as `65536`, `512K` or `64M`. */
export function size(mebibytes: number): Type<number> {
  function parse(written: string): number {
    const [, digits, unit = ''] = /^(\d+)(?:([km])i?)?b?$/i.exec(written) ?? []
    return Number(digits) * 1024 ** ['', 'k', 'm'].indexOf(unit.toLowerCase())
  }
  return { ...count(mebibytes * 1024 * 1024, `a size up to ${mebibytes}M`), label: 'SIZE', parse }
}

export function names<Value extends FieldChoice = string | readonly string[]>(label: string): Type<Value> {
  function fault(choice: Value): string | false {
    const all: unknown[] = [choice].flat()
    const wrong = all.findIndex(
      (name) => typeof name !== 'string' && !(Number.isInteger(name) && Number(name) >= 1),
    )
    if (wrong >= 0) return `takes names, or numbers from 1, not ${kindOf(all[wrong])}`
    if (all.length === 0 || all.includes('')) return 'needs a name'
    return all.length > MAX_NAMES && `takes at most ${MAX_NAMES} names`
  }
  return { label, repeats: true, fault }
}

export const CHARACTER: Type<string> = {
  label: 'CHAR',
  fault: (value) =>
    !(typeof value === 'string' && /^(?!")[\t -~]$/.test(value)) &&
    'must be tab or one ASCII character other than a quote',
}

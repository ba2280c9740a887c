// The settings with which Express and Koa call qs. The adapters' option `qs` overrides them.
import { kindOf } from '../codec/options/arguments.ts'
import type { Body } from '../form/fields.ts'
import { tooManyParameters } from './http-errors.ts'
import { checkParameterLimit, countParts } from './limits.ts'
import { textOf } from './qs/parse/read.ts'
import { type ParseSettings, parseSettings } from './qs/parse/settings.ts'
import type { ParseOptions } from './qs/types.ts'

/** The entries of the option `qs` that are not undefined, in an object that inherits nothing. */
export function givenOptions(qs: ParseOptions = {}): ParseOptions {
  if (typeof qs !== 'object' || qs === null) {
    throw new TypeError(`option qs must be an object of qs's options, not ${kindOf(qs)}`)
  }
  const entries = Object.entries(qs).filter(([, value]) => value !== undefined)
  return Object.assign(Object.create(null), Object.fromEntries(entries))
}

/** No field is dropped: `fieldLimit` and `countFields` refuse a form that has too many. */
export function qsSettings(stock: ParseOptions, given: ParseOptions): ParseSettings {
  return parseSettings({ ...stock, ...given, parameterLimit: Number.POSITIVE_INFINITY })
}

export function fieldLimit(stock: number, given: ParseOptions): number {
  return checkParameterLimit(given.parameterLimit ?? stock)
}

/** Counts fields as Express and Koa do, empty ones included, and refuses more than `limit`. */
export function countFields(body: Body, limit: number, settings: ParseSettings): number {
  const { delimiter } = settings
  const count = delimiter === '&' ? countParts(body, limit) : textOf(body, settings).split(delimiter).length
  if (count > limit) throw tooManyParameters()
  return count
}

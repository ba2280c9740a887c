// https://owasp.org/www-community/attacks/CSV_Injection
import { SPACE } from '../../../engine/ascii.ts'

/** What to do with a cell that decoding turns into a formula. */
export type FormulaPolicy = 'refuse' | 'quote' | 'allow'

/** Spreadsheets may trim a cell first, and East Asian ones take the full-width signs too. */
const FORMULA = /^[\0- \ufeff]*[=+\-@＝＋－＠]/
/** A signed number, amount or telephone number: it can call no function and name no cell. */
const NUMBER = /^\s*[+-][\d\s.,()/\-\p{Sc}]*(?:(?<=\d)e[+-]?\d+)?%?$/iu

const FIRST_BYTES = new Set(Buffer.from('=+-@\xef', 'latin1'))

export function isFormula(value: Uint8Array, from: number, to: number): boolean {
  if (value[from] > SPACE && !FIRST_BYTES.has(value[from])) return false
  const text = Buffer.from(value.buffer, value.byteOffset + from, to - from).toString()
  return FORMULA.test(text) && !NUMBER.test(text)
}

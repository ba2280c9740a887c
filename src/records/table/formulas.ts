// https://owasp.org/www-community/attacks/CSV_Injection
import { SPACE } from '../../engine/ascii.ts'

/** Spreadsheets may trim a cell first, and East Asian ones take the full-width signs too. */
const FORMULA = /^[\0- \ufeff]*[=+\-@＝＋－＠]/
/** A signed number, amount or telephone number: it can call no function and name no cell. */
const NUMBER = /^\s*[+-][\d\s.,()/\-\p{Sc}]*(?:(?<=\d)e[+-]?\d+)?%?$/iu
/** Without these, a formula can call nothing and reach no other program or sheet. */
const REACHES_OUT = /[(|!]/

/** Whether decoding has made a formula of a value. A bullet, a handle or a key may have begun with its sign already. */
export function becomesFormula(value: Buffer, result: Buffer): boolean {
  if (result[0] > SPACE && !'=+-@\xef'.includes(String.fromCharCode(result[0]))) return false
  const text = result.toString()
  if (value[0] === result[0] && /^[+\-@]/.test(text) && !REACHES_OUT.test(text)) return false
  return FORMULA.test(text) && !NUMBER.test(text)
}

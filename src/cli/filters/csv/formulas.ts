// https://owasp.org/www-community/attacks/CSV_Injection
import { SPACE } from '../../../engine/ascii.ts'

/** What to do with a cell that decoding turns into a formula. */
export type FormulaPolicy = 'refuse' | 'quote' | 'allow'

/** Spreadsheets may trim a cell first, and East Asian ones take the full-width signs too. */
const FORMULA = /^[\0- \ufeff]*[=+\-@＝＋－＠]/
/** A signed number, amount or telephone number: it can call no function and name no cell. */
const NUMBER = /^\s*[+-][\d\s.,()/\-\p{Sc}]*(?:(?<=\d)e[+-]?\d+)?%?$/iu

const MAY_START = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte <= SPACE || '=+-@\xef'.includes(String.fromCharCode(byte))),
)

export function isFormula(results: DataView, from: number, to: number): boolean {
  if (from === to || MAY_START[results.getUint8(from)] === 0) return false
  const text = Buffer.from(results.buffer, results.byteOffset + from, to - from).toString()
  return FORMULA.test(text) && !NUMBER.test(text)
}

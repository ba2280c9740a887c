// Cells that a spreadsheet would run.
import { fromUtf8 } from '../../../bytes.ts'

/** What a spreadsheet may trim first: controls, spaces, quotes and byte order marks. */
const LEAD_IN = /^[\0- "\ufeff]*/
const CALLS = /[(|!]/

const SPACES = '\\t-\\r \\xa0\\u2000-\\u200a\\u202f\\u3000'
const CURRENCIES = '$¢-¥֏৳฿\\u20a0-\\u20cf\\uffe0-\\uffe6'
/** A signed number, an amount or a telephone number. */
const AMOUNT = new RegExp(`^[+-][\\d(),./${SPACES}${CURRENCIES}-]*((?<=\\d)[eE][+-]?\\d+)?%?$`)

/** East Asian spreadsheets take the full-width signs for the usual ones. */
export function isFormula(cell: string): boolean {
  const text = fromUtf8(cell).replace(LEAD_IN, '')
  if (/^[@＠]/.test(text)) return CALLS.test(text)
  return /^[=+\-＝＋－]/.test(text) && !AMOUNT.test(text)
}

/** A cell that can call nothing may keep the sign that it had. */
export function becomesFormula(value: string, result: string): boolean {
  const keepsSign = /^[+-]/.test(value) && result[0] === value[0] && !CALLS.test(result)
  return result !== value && !keepsSign && isFormula(result)
}

import { fromUtf8 } from '../../bytes.ts'
import { Fault } from '../../reference.ts'
import { Unspecified } from './model.ts'

const LEAD = /^[ \t\r\n"]*/
const SIGNED_NUMBER = /^[+-]\d[\d.]*(e[+-]?\d+)?$/i
const TELEPHONE = /^\+\d[\d ()-]*$/

/** `written` is the cell before it was decoded. */
export function isFormula(cell: string, written = ''): boolean {
  const text = fromUtf8(cell).replace(LEAD, '')
  const calls = /[(|!]/.test(text)
  // What else counts as a space, a quote or a sign is left open.
  if (/^[\0- '"\s]+[=+@\uff00-\uff20-]|^[\uff0b\uff0d\uff1d\uff20]/.test(text)) throw new Unspecified()
  if (text[0] === '=') return true
  if (text[0] === '@') return calls
  if (!/^[+-]/.test(text) || SIGNED_NUMBER.test(text) || TELEPHONE.test(text)) return false
  if (!calls && written[0] === cell[0] && cell[0] === text[0]) return false
  const wasSigned = !calls && /^[+-]/.test(written.replace(LEAD, ''))
  if (!wasSigned && /[a-df-z]/i.test(text)) return true
  throw new Unspecified()
}

/** What a table's cell becomes, once it has been converted. */
export function withoutFormula(result: string, written: string, job): string {
  const isChecked = !job.encodes && !job.allowFormulas && result !== written
  if (!isChecked || !isFormula(result, written)) return result
  if (job.quoteFormulas) return `'${result}`
  if (job.display) return written
  throw new Fault('UNSAFE_VALUE', undefined)
}

// A string of JSON, opened and written back. A flaw is an escape that has no UTF-8: half a surrogate pair, or a bad one.
import { utf8 } from '../../../bytes.ts'
import { Fault } from '../../../reference.ts'
import type { Convert } from '../model.ts'
import { HEX } from '../values/space.ts'
import type { Node } from './json-syntax.ts'

const PAIR = `\\\\u[dD][89abAB]${HEX}{2}\\\\u[dD][c-fC-F]${HEX}{2}`
const HALF = `\\\\u[dD][89a-fA-F]${HEX}{2}`
const SOUND = `${PAIR}|(?!${HALF})\\\\u${HEX}{4}|\\\\["\\\\/bfnrt]`
const BAD = '\\\\.[\\x80-\\xbf]*'

/** With `replaces`, half a pair is no flaw. */
function splitAtFlaws({ written }: Node, replaces: boolean) {
  const stretches = [{ written: '', value: '' }]
  const flaws = []
  const pieces = new RegExp(`(${SOUND})|(${HALF})|(${BAD})|[^\\\\]+`, 'gs')
  for (const [piece, sound, half, bad] of written.slice(1, -1).matchAll(pieces)) {
    if (bad || (half && !replaces)) {
      flaws.push({ written: piece, code: half ? 'LONE_SURROGATE' : 'BAD_RECORD' })
      stretches.push({ written: '', value: '' })
    } else {
      stretches.at(-1).written += piece
      stretches.at(-1).value += sound || half ? utf8(JSON.parse(`"${piece}"`)) : piece
    }
  }
  return { stretches, flaws }
}

export function openString(node: Node, { invalid }): string {
  const { stretches, flaws } = splitAtFlaws(node, invalid === 'replace')
  if (flaws.length > 0) throw new Fault(flaws[0].code, undefined)
  return stretches[0].value
}

/** A flaw that is no fault is copied, and so is any stretch beside it that has not changed. */
export function rewriteString(node: Node, job, convert: Convert): string {
  const { stretches, flaws } = splitAtFlaws(node, (job.encodes || job.urls) && job.invalid === 'replace')
  const fault = flaws.find(({ code }) => job.urls || (code === 'LONE_SURROGATE' ? job.encodes : !job.lenient))
  if (fault) throw new Fault(fault.code, undefined)
  const values = stretches.map(({ value }) => value)
  const at = node.written.includes('\\') ? undefined : node.at + 1
  const results = flaws.length > 0 ? convert.around(values, '') : [convert(values[0], '', at)]
  const spelled = results.map((result, i) =>
    result === values[i] ? stretches[i].written : JSON.stringify(result).slice(1, -1),
  )
  return `"${spelled.map((text, i) => text + (flaws[i]?.written ?? '')).join('')}"`
}

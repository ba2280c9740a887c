// The commands `encode`, `decode` and `show`.
import { isUtf8, utf8 } from '../../../bytes.ts'
import { Fault } from '../../../reference.ts'
import { type Convert, type Entry, Unspecified } from '../model.ts'
import { decodeValue, encodeValue } from '../values/convert.ts'

/** The command chooses the fallback charset for each stretch, where the manual says for each value. */
function mixesCharsets(stretches: string[], { times }): boolean {
  const isSound = (text) => isUtf8(decodeValue(text, { times, invalid: 'keep', binary: true }))
  return !stretches.every(isSound) && stretches.some((text) => text.includes('%') && isSound(text))
}

function converterFor(job): Convert {
  function convert(value: string, separators: string, at?: number) {
    try {
      return (job.encodes ? encodeValue : decodeValue)(value, { ...job, separators })
    } catch (error) {
      throw error instanceof Fault ? new Fault(error.code, at + error.offset) : error
    }
  }
  // This stands in for each escape that stays. No case holds it, and it joins with nothing beside it.
  const gap = job.encodes ? '\x01\x02\x03\x04\x05' : utf8('\u{f0000}\u{f0001}')
  function around(stretches: string[], separators: string) {
    if (job.fallbackCharset && mixesCharsets(stretches, job)) throw new Unspecified()
    return convert(stretches.join(gap), separators).split(convert(gap, ''))
  }
  return Object.assign(convert, { around })
}

export function rewrite({ at, end, fields = [] }: Entry, job, input: string): string {
  let output = ''
  for (const field of fields) {
    // A field that was chosen twice, or lies within another, is converted once.
    if (field.end <= at && field.at < at) continue
    // The manual has no rule for fields that overlap, as a time in brackets may with columns between tabs.
    if (field.at < at) throw new Unspecified()
    output += input.slice(at, field.at) + field.rewrite(converterFor(job))
    at = field.end
  }
  return output + input.slice(at, end)
}

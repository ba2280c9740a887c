// Plain values: lines, what precedes each NUL, or the whole input.
import { Fault } from '../../../reference.ts'
import { type Entry, limited, linesOf, Unspecified } from '../model.ts'

function valuesOf(input: string, start: number, job) {
  if (job.whole) return [{ text: input, at: 0, end: input.length }]
  return job.nullInput ? linesOf(input, 0, /([^\0]*)(\0|$)/g) : linesOf(input, start)
}

export function* readLines(input: string, start: number, job): Generator<Entry> {
  const isHeld = !job.edits || (job.charset ?? job.fallbackCharset) || job.times > 1
  const separators = job.null ? '\0' : job.whole ? '' : '\r\n'
  for (const { text, at, end } of valuesOf(input, start, job)) {
    function rewrite(convert) {
      const splits = job.null && (!job.encodes || job.urls) && text.includes('\0')
      if (splits && job.invalid === 'throw') throw new Fault('LINE_BREAK', undefined)
      const result = convert(text, separators, at)
      if (!job.null) return result + (job.nullInput ? '\n' : '')
      return `${result.replaceAll('\0', '%00')}\0`
    }
    // With NULs, the ending is rewritten too.
    const fieldEnd = job.null || job.nullInput ? end : at + text.length
    const entry = { at, end, fields: [{ at, end: fieldEnd, names: [], read: () => text, rewrite }] }
    // `show` takes a long value in parts.
    if (job.display && (job.plus ?? job.set === 'form') && text.length > Math.max(job.maxRecord, 65_536))
      throw new Unspecified()
    yield job.urls || (isHeld && !job.display) ? limited(entry, text.length, job) : entry
  }
}

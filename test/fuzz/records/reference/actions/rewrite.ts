// The commands `encode`, `decode` and `show`.
import { isUtf8, utf8 } from '../../../bytes.ts'
import { Fault } from '../../../reference.ts'
import { type Convert, type Entry, jobOfField, Unspecified } from '../model.ts'
import { decodeValue, encodeValue } from '../values/convert.ts'
import { replaceUrls, withoutBreaks } from '../values/in-text.ts'
import { plusSpansOf, queryOf, type Span } from '../values/query.ts'
import { escapesOf, unspell } from '../values/spellings.ts'

/** The command chooses the fallback charset for each stretch, where the manual says for each value. */
function mixesCharsets(stretches: string[], { times }): boolean {
  const isSound = (text) => isUtf8(decodeValue(text, { times, invalid: 'keep', binary: true }))
  return !stretches.every(isSound) && stretches.some((text) => text.includes('%') && isSound(text))
}

const woven = (stretches: string[], marks: string[]) =>
  stretches.map((text, i) => text + (marks[i] ?? '')).join('')

function convertWhole(value: string, job, at?: number): string {
  try {
    return (job.encodes ? encodeValue : decodeValue)(value, job)
  } catch (error) {
    throw error instanceof Fault ? new Fault(error.code, at + error.offset) : error
  }
}

function convertAround(stretches: string[], job): string[] {
  if (job.fallbackCharset && mixesCharsets(stretches, job)) throw new Unspecified()
  // This stands in for each escape that stays. No case holds it, and it joins with nothing beside it.
  const gap = job.encodes ? '\x01\x02\x03\x04\x05' : utf8('\u{f0000}\u{f0001}')
  return convertWhole(stretches.join(gap), job).split(convertWhole(gap, { ...job, separators: '' }))
}

/** A `+` is a space only within the `spans`, which count the `marks` too. */
function showAround(stretches: string[], marks: string[], spans: Span[], job): string[] {
  let at = 0
  const pieces = stretches.map((text, i) => {
    const cuts = [0, ...spans.flat().map((cut) => Math.max(0, cut - at))]
    at += text.length + (marks[i]?.length ?? 0)
    return cuts.map((cut, j) => text.slice(cut, cuts[j + 1]))
  })
  if (job.fallbackCharset && mixesCharsets(pieces.flat(), job)) throw new Unspecified()
  return pieces.map((texts) =>
    texts.map((text, j) => decodeValue(text, { ...job, plus: j % 2 === 1 })).join(''),
  )
}

function converterFor(job): Convert {
  const showsPlus = job.display && (job.plus ?? job.set === 'form')

  function around(stretches: string[], separators: string, marks?: string[]): string[] {
    if (!showsPlus) return convertAround(stretches, { ...job, separators })
    if (!marks) return stretches.map((text) => convert(text, separators))
    const spans = plusSpansOf(woven(stretches, marks), job.format === 'log')
    return showAround(stretches, marks, spans, { ...job, separators })
  }

  /** An escape of the text stays as it is written, unless encoding changes what it stands for. */
  function respelled(mark: string, spelling): string {
    const meaning = unspell(mark, spelling)
    const result = job.encodes ? encodeValue(meaning, { ...job, binary: true, charset: undefined }) : meaning
    return result === meaning ? mark : result
  }

  const urls = (text: string, separators: string, isQuoted = false) =>
    replaceUrls(text, isQuoted, (url) => {
      const escapes = escapesOf(url.spelling)
      const [stretches, marks] = [url.written.split(escapes), url.written.match(escapes) ?? []]
      // With --urls a line break is escaped again, and is no fault.
      const options = { ...job, separators: job.urls ? separators.replace(/[^ -~]/g, '') : separators }
      const results = showsPlus
        ? showAround(stretches, marks, [queryOf(url)], options)
        : convertAround(stretches, options)
      return woven(
        results.map((result, i) => (result === stretches[i] ? result : withoutBreaks(result, url))),
        marks.map((mark) => respelled(mark, url.spelling)),
      )
    })

  function convert(value: string, separators: string, at?: number): string {
    if (job.urls) return urls(value, separators)
    return showsPlus ? around([value], separators, [])[0] : convertWhole(value, { ...job, separators }, at)
  }
  return Object.assign(convert, { around, urls })
}

export function rewrite({ at, end, fields = [] }: Entry, job, input: string): string {
  let output = ''
  for (const field of fields) {
    // A field that was chosen twice, or lies within another, is converted once.
    if (field.end <= at && field.at < at) continue
    // The manual has no rule for fields that overlap, as a time in brackets may with columns between tabs.
    if (field.at < at) throw new Unspecified()
    output += input.slice(at, field.at) + field.rewrite(converterFor(jobOfField(job, field)))
    at = field.end
  }
  return output + input.slice(at, end)
}

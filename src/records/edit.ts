import { WRITE_RECORDS } from '../engine/records.ts'
import { Converter } from './converter.ts'
import type { Format } from './format.ts'
import type { Job } from './job.ts'
import type { Action } from './records.ts'

/** Converts the chosen fields, and copies every other byte. */
export function editing(job: Job, format: Format): Action {
  const converter = new Converter(job, job.command === 'encode' ? '' : format.separators)
  const convert = (value: Buffer) => converter.convert(value)
  return {
    copies: true,
    writing: () => converter.writing(WRITE_RECORDS, format.special),
    write(bytes, start, end, { spans }, output) {
      for (const span of spans) {
        const result = span.start < span.end && format.rewrite(bytes, span, convert)
        if (!result) continue
        output.append(bytes.subarray(start, span.start))
        output.append(result)
        start = span.end
      }
      output.append(bytes.subarray(start, end))
    },
  }
}

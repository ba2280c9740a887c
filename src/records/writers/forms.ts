import { ACTION_PARSE, ACTION_STRINGIFY, NESTED, TO_OBJECTS } from '../../engine/records/codes.ts'
import type { Job } from '../job.ts'
import { spell } from '../options.ts'
import { targetOf, type Writer } from './writer.ts'

function formWriter(action: number, { options }: Job): Writer {
  return { action, traits: options.nested ? NESTED : 0, edits: false, separators: '', specials: '' }
}

export const stringifyWriter = (job: Job): Writer => formWriter(ACTION_STRINGIFY, job)

export function parseWriter(job: Job): Writer {
  const writer = formWriter(ACTION_PARSE, job)
  const isForObjects = targetOf(job, ['json']) === 'objects'
  const [param, other] = job.params
  if (param === undefined) return writer
  if (other !== undefined) {
    const extract = job.dialect === 'flags' ? 'the command extract' : 'createExtractStream'
    throw new TypeError(`${spell(job.dialect, 'param')} takes one name here; for several, use ${extract}`)
  }
  // A line cannot hold a line break, but a string can.
  const lineBreaks = isForObjects ? '' : '\r\n'
  return {
    ...writer,
    traits: writer.traits | (isForObjects ? TO_OBJECTS : 0),
    separators: lineBreaks,
    specials: lineBreaks,
    needsQuery: true,
    columns: [{ label: '', param }],
  }
}

import { Action, Trait } from '../../engine/records/codes.ts'
import type { Job } from '../job.ts'
import { spell } from '../options.ts'
import { targetOf, type Writer } from './writer.ts'

function formWriter(action: Action, { options }: Job): Writer {
  return { action, traits: options.nested ? Trait.Nested : 0, rewrites: false, separators: '', specials: '' }
}

export const stringifyWriter = (job: Job): Writer => formWriter(Action.Stringify, job)

export function parseWriter(job: Job): Writer {
  const writer = formWriter(Action.Parse, job)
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
    traits: writer.traits | (isForObjects ? Trait.ToObjects : 0),
    separators: lineBreaks,
    specials: lineBreaks,
    needsQuery: true,
    columns: [{ label: '', param }],
  }
}

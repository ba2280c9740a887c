import { LF } from '../../engine/ascii.ts'
import { Action, Trait, Transform } from '../../engine/records/codes.ts'
import type { Job } from '../job.ts'
import type { Place, Writer } from './writer.ts'

function rewriter({ encodes, options }: Job): Writer {
  const checksFormulas = !encodes && !options.allowFormulas
  const traits =
    (checksFormulas ? Trait.ChecksFormulas : 0) | (options.quoteFormulas ? Trait.QuotesFormulas : 0)
  return { action: Action.Rewrite, traits, rewrites: true, separators: '', specials: '' }
}

export function mapWriter(job: Job): Writer {
  return {
    ...rewriter(job),
    transform: Transform.Map,
    keepsLines: true,
    separators: job.format === 'lines' ? '\r\n' : '',
  }
}

/** `encode`, `decode` and `show`. */
export function convertWriter(job: Job, place: Place): Writer {
  const { whole, text, nullInput, display, urls, set, plus = set === 'form' } = job.options
  const writer = rewriter(job)
  if (display && plus) writer.transform = Transform.ConvertQueries
  if (!urls) writer.traits |= Trait.InPieces
  if (job.format !== 'lines') return writer
  if (job.options.null) {
    const specials = (job.encodes || display) && !urls ? '' : '\0'
    return { ...writer, action: Action.Values, terminator: 0, separators: '\0', specials }
  }
  // A value that is all of the output may hold line breaks.
  const isAlone = (whole || text) && place === 'only'
  const separators = isAlone ? '' : '\r\n'
  const keepsItsEnd = whole ? place === 'only' : !text && !nullInput
  return keepsItsEnd
    ? { ...writer, separators }
    : { ...writer, action: Action.Values, terminator: LF, separators }
}

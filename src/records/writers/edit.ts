import { LF } from '../../engine/ascii.ts'
import { ACTION_EDIT, ACTION_VALUES, CHECKS_FORMULAS, QUOTES_FORMULAS } from '../../engine/records/codes.ts'
import type { Job } from '../job.ts'
import type { Place, Writer } from './writer.ts'

/** `encode`, `decode` and `show`. */
export function editWriter(job: Job, place: Place): Writer {
  const { whole, text, nullInput, allowFormulas, quoteFormulas, display } = job.options
  const editing: Writer = { action: ACTION_EDIT, traits: 0, edits: true, separators: '', specials: '' }
  if (job.format !== 'lines') {
    const checksFormulas = !job.encodes && !allowFormulas
    return {
      ...editing,
      traits: (checksFormulas ? CHECKS_FORMULAS : 0) | (quoteFormulas ? QUOTES_FORMULAS : 0),
    }
  }
  if (job.options.null) {
    const specials = job.encodes || display ? '' : '\0'
    return { ...editing, action: ACTION_VALUES, terminator: 0, separators: '\0', specials }
  }
  // A value that is all of the output may hold line breaks.
  const isAlone = (whole || text) && place === 'only'
  const separators = isAlone ? '' : '\r\n'
  const keepsItsEnd = whole ? place === 'only' : !text && !nullInput
  return keepsItsEnd
    ? { ...editing, separators }
    : { ...editing, action: ACTION_VALUES, terminator: LF, separators }
}

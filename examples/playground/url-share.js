// A link or a log line, less what should not be passed on.
import { editQuery, redact } from '../../dist/index.js'
import { fillTable, heading, note, row } from './dom.js'
import { dropTracking } from './finder.js'
import { result } from './result.js'

export function showShared(pasted, whole, isForm) {
  const text = whole ?? pasted
  const shareRow = (use, call, changed, remark) =>
    row(heading(use, call), [result(use, changed), ...(remark ? [note(remark)] : [])])

  // `editQuery` takes one URL. For a form or a longer text there is the command.
  const [call, untracked] = whole
    ? ['editQuery(url, { dropTracking: true })', editQuery(text, { dropTracking: true })]
    : [`percent-codec edit ${isForm ? '--form' : '--urls'} --drop-tracking`, dropTracking(text, isForm)]
  const masked = redact(text)
  const caution = 'Secrets are known by their usual names, so read it before you share it.'
  fillTable('#url-share', [
    shareRow('Without tracking', call, untracked, untracked === text && 'No tracking was found.'),
    shareRow(
      'With secrets masked',
      'redact(text)',
      masked,
      masked === text ? `None was found. ${caution}` : caution,
    ),
  ])
}

import { decode } from '../../dist/index.js'
import { charsetOption, GUESS, needsCharset, offerCharset } from './charsets.js'
import { fillTable, find, heading, row } from './dom.js'
import { faultBox, faultOf } from './fault.js'
import { findInner, layersOf } from './inner.js'
import { result } from './result.js'
import { openButton } from './trail.js'

/** The options as a program would write them, so that the label is enough to get the same result. */
function describe({ plus, label, invalid, display }) {
  const written = [
    plus && 'plus: true',
    label !== 'utf-8' && `charset: charset('${label}')`,
    invalid && `invalid: '${invalid}'`,
    display && 'display: true',
  ]
  return written.filter(Boolean).join(', ') || 'decode(text)'
}

const read = (text, { label, ...options }) => decode(text, { ...options, ...charsetOption(label) })

export function showDecoded() {
  const text = find('#decode-input').value
  const select = find('#decode-charset')
  const chosen = { plus: find('#decode-plus').checked, label: select.value }
  const fault = faultOf(() => read(text, chosen))
  const notices = fault ? [faultBox(fault, text)] : []
  const rows = []
  const add = (use, extra, ...actions) => {
    const options = { ...chosen, ...extra }
    rows.push(row(heading(use, describe(options)), [result(use, read(text, options)), ...actions]))
  }

  if (needsCharset(text, select)) {
    notices.push(offerCharset(select))
    add(`If it is ${GUESS}`, { label: GUESS, invalid: 'keep' })
  }

  const layers = layersOf(read(text, { ...chosen, invalid: 'keep' }), charsetOption(chosen.label))
  const inner = findInner(layers)
  const open = inner ? [openButton(inner)] : []
  if (fault) {
    add('With faults left as written', { invalid: 'keep' }, ...open)
    add('As a browser reads it', { invalid: 'replace' })
  } else {
    add('Decoded', {}, ...open)
  }
  if (layers.length > 1) {
    const use = `Decoded ${layers.length} times`
    rows.push(row(heading(use, 'decode(decode(…))'), [result(use, layers.at(-1))]))
  }
  add('Safe to print in a log', { display: true })

  find('#decode-notices').replaceChildren(...notices)
  fillTable('#decode-result', rows)
}

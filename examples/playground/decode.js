import { decode } from '../../dist/index.js'
import { charsetOption, labelFor, otherCharset } from './charsets.js'
import { fillTable, find, heading, note, row } from './dom.js'
import { faultBox, faultOf, hint } from './fault.js'
import { findInner, kindOf, layersOf, MORE_LAYERS } from './inner.js'
import { result } from './result.js'
import { openButton } from './trail.js'

/** The escapes of `# & + / ; = ?`. */
const ESCAPED_DELIMITER = /%(?:2[36bf]|3[bdf])/i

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
  const chosen = { plus: find('#decode-plus').checked, label: labelFor(text, select) }
  const fault = faultOf(() => read(text, chosen))
  const notices = fault ? [faultBox(fault, text)] : []
  const rows = []
  const add = (use, extra, ...actions) => {
    const options = { ...chosen, ...extra }
    rows.push(row(heading(use, describe(options)), [result(use, read(text, options)), ...actions]))
  }

  const other = otherCharset(text, select)
  if (other) {
    notices.push(other.notice)
    add(`If it is ${other.label}`, { label: other.label, invalid: 'keep' })
  }

  const charset = charsetOption(chosen.label)
  const { layers, isCut } = layersOf(read(text, { ...chosen, invalid: 'keep' }), charset)
  // What is a link or a query as it stands must be split before it is decoded.
  const inner = findInner([text.trim(), ...layers], charset)
  const open = inner ? [openButton(inner, select)] : []
  if (kindOf(text.trim()) && ESCAPED_DELIMITER.test(text)) {
    notices.push(
      hint(
        `This is a whole ${inner.kind}. Once decoded, its data looks like its delimiters, so take it apart to read it.`,
      ),
    )
  }
  if (fault) {
    add('With faults left as written', { invalid: 'keep' }, ...open)
    add('As a browser reads it', { invalid: 'replace' })
  } else {
    add('Decoded', {}, ...open)
  }
  if (layers.length > 1) {
    const use = `Decoded ${layers.length} times`
    rows.push(
      row(heading(use, 'decode(decode(…))'), [
        result(use, layers.at(-1)),
        ...(isCut ? [note(MORE_LAYERS)] : []),
      ]),
    )
  }
  add('Safe to print in a log', { display: true })

  find('#decode-notices').replaceChildren(...notices)
  fillTable('#decode-result', rows)
}

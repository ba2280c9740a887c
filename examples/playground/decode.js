import { decode } from '../../dist/index.js'
import { charsetOption, labelIn } from './charsets.js'
import { button, fillTable, find, heading, note, row } from './dom.js'
import { faultBox, faultOf, hint } from './fault.js'
import { charsetAdvice } from './guess.js'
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

function plusHint(box) {
  const accept = () => {
    box.click()
    box.focus()
  }
  return hint('In a form or a query, + stands for a space.', button('Read + as a space', accept))
}

export function showDecoded() {
  const text = find('#decode-input').value
  const select = find('#decode-charset')
  const plusBox = find('#decode-plus')
  const chosen = { plus: plusBox.checked, label: labelIn(select) }
  const fault = faultOf(() => read(text, chosen))
  const notices = fault ? [faultBox(fault, text)] : []
  const rows = []
  const add = (use, extra, ...actions) => {
    const options = { ...chosen, ...extra }
    rows.push(row(heading(use, describe(options)), [result(use, read(text, options)), ...actions]))
  }

  const layersIn = (label) =>
    layersOf(read(text, { ...chosen, label, invalid: 'keep' }), charsetOption(label))
  const addInnermost = ({ layers, isCut }, condition = '') => {
    if (layers.length === 1) return
    const use = `Decoded ${layers.length} times${condition}`
    const cell = [result(use, layers.at(-1)), ...(isCut ? [note(MORE_LAYERS)] : [])]
    rows.push(row(heading(use, 'decode(decode(…))'), cell))
  }

  const advice = charsetAdvice(text, select)
  if (advice) notices.push(advice.notice)
  if (advice?.label && !advice.isInner)
    add(`If it is ${advice.label}`, { label: advice.label, invalid: 'keep' })
  if (text.includes('+') && !chosen.plus) notices.push(plusHint(plusBox))

  const decoded = layersIn(chosen.label)
  // What is a link or a query as it stands must be split before it is decoded.
  const inner = findInner([text.trim(), ...decoded.layers], charsetOption(chosen.label))
  const open = inner ? [openButton(inner, select)] : []
  if (kindOf(text.trim()) && ESCAPED_DELIMITER.test(text)) {
    notices.push(
      hint(
        `This holds a whole ${inner.kind}. Once decoded, its data looks like its delimiters, so take it apart to read it.`,
      ),
    )
  }
  if (fault) {
    add('With faults left as written', { invalid: 'keep' }, ...open)
    add('As a browser reads it', { invalid: 'replace' })
  } else {
    add('Decoded', {}, ...open)
  }
  addInnermost(decoded)
  if (advice?.isInner) addInnermost(layersIn(advice.label), `, if it is ${advice.label}`)
  add('Safe to print in a log', { display: true })

  find('#decode-notices').replaceChildren(...notices)
  fillTable('#decode-result', rows)
}

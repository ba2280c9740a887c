import { encode } from '../../dist/index.js'
import { element, fillTable, find, heading, row } from './dom.js'
import { faultBox, faultOf, hint } from './fault.js'
import { result } from './result.js'

const SETS = {
  unreserved: 'A query value, or any other value',
  component: 'The same as encodeURIComponent',
  'query-param': 'A query value, with the fewest escapes',
  form: 'A field of a form body',
  segment: 'One segment of a path',
  path: 'A whole path',
  uri: 'A whole URL, as encodeURI; not for a value',
  'header-param': 'A file name in a header, after filename*=',
}

/** The characters that the sets do not all encode alike. They agree on everything beyond ASCII. */
const disputed = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)).filter((character) =>
  Object.keys(SETS).some((set) => encode(character, { set }) !== encode(character)),
)

function markDifferences(encoded, set) {
  const sources = new Map(disputed.map((character) => [encode(character, { set }), character]))
  return Array.from(encoded.matchAll(/%..|[a-z0-9]+|./gi), ([piece]) => {
    if (!sources.has(piece)) return piece
    return element('mark', { className: sources.get(piece) === piece ? 'kept' : '' }, [piece])
  })
}

function setRow(set, text) {
  // The header's value must name its charset: https://www.rfc-editor.org/rfc/rfc8187#section-3.2.1
  const prefix = set === 'header-param' ? "UTF-8''" : ''
  const call = set === 'unreserved' ? 'encode(text)' : `${prefix && `${prefix}, then `}set: '${set}'`
  const draw = (shown) => [prefix, ...markDifferences(shown.slice(prefix.length), set)]
  return row(heading(SETS[set], call), [result(SETS[set], prefix + encode(text, { set }), { draw })])
}

export function showEncoded() {
  const text = find('#encode-input').value
  const fault = faultOf(() => encode(text))
  const notices = fault ? [faultBox(fault, text)] : []
  if (/(?:^|\/)\.\.?(?:\/|$)/.test(text)) {
    notices.push(
      hint('In a path, a segment that is . or .. leads to another folder, and no encoding prevents that.'),
    )
  }
  find('#encode-notices').replaceChildren(...notices)
  find('#encode-result').hidden = Boolean(fault)
  if (fault) return

  const rows = Object.keys(SETS).map((set) => setRow(set, text))
  rows[0].cells[0].append(element('strong', { className: 'badge' }, ['Recommended']))
  fillTable('#encode-result', rows)
}

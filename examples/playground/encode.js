import { encode } from '../../dist/index.js'
import { element, fillTable, find, heading, row } from './dom.js'
import { faultBox, faultOf } from './fault.js'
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
  return encoded.match(/%..|[a-z0-9]+|./gi).map((piece) => {
    if (!sources.has(piece)) return piece
    return element('mark', { className: sources.get(piece) === piece ? 'kept' : '' }, [piece])
  })
}

export function showEncoded() {
  const text = find('#encode-input').value
  const fault = faultOf(() => encode(text))
  find('#encode-notices').replaceChildren(...(fault ? [faultBox(fault, text)] : []))
  find('#encode-result').hidden = Boolean(fault)
  if (fault) return

  const rows = Object.entries(SETS).map(([set, use]) =>
    row(heading(use, set === 'unreserved' ? 'encode(text)' : `set: '${set}'`), [
      result(use, encode(text, { set }), { draw: (shown) => markDifferences(shown, set) }),
    ]),
  )
  rows[0].cells[0].append(element('strong', { className: 'badge' }, ['Recommended']))
  fillTable('#encode-result', rows)
}

import {
  decode,
  encode,
  encodeUrl,
  engine,
  normalizeUrl,
  PercentError,
  splitUrl,
  toHref,
  toIri,
} from '../../dist/index.js'

const SETS = {
  unreserved: 'any value; the default',
  component: 'as encodeURIComponent',
  uri: 'as encodeURI',
  form: 'a form field',
  segment: 'one path segment',
  path: 'a whole path',
  'query-param': 'a query name or value',
  'header-param': 'filename* in a header',
}

/** Marks are the slow part of a long result, so what follows this many is shown without them. */
const MAX_MARKS = 500

/** The characters that the sets do not all encode alike. They agree on everything beyond ASCII. */
const disputed = new Set(
  Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)).filter((character) =>
    Object.keys(SETS).some((set) => encode(character, { set }) !== encode(character)),
  ),
)

const find = (selector) => document.querySelector(selector)

/** Strings become text nodes here, and nothing else writes to the page, so input is never markup. */
function element(tag, properties, children) {
  const node = Object.assign(document.createElement(tag), properties)
  for (const child of children) node.append(child)
  return node
}

function fillTable(selector, rows) {
  const lines = rows.map(([heading, ...cells]) =>
    element('tr', {}, [
      element('th', { scope: 'row' }, [heading].flat()),
      ...cells.map((cell) => element('td', {}, [cell].flat())),
    ]),
  )
  find(`${selector} tbody`).replaceWith(element('tbody', {}, lines))
}

function markDifferences(text, set) {
  const pieces = []
  let from = 0
  for (let at = 0; at < text.length && pieces.length < 2 * MAX_MARKS; at++) {
    if (!disputed.has(text[at])) continue
    const written = encode(text[at], { set })
    const mark = element('mark', { className: written === text[at] ? 'kept' : '' }, [written])
    pieces.push(encode(text.slice(from, at), { set }), mark)
    from = at + 1
  }
  pieces.push(encode(text.slice(from), { set }))
  if (pieces.length > 2 * MAX_MARKS) pieces.push(element('small', {}, [`The first ${MAX_MARKS} are marked.`]))
  return pieces
}

/** Shows the error that `attempt` throws, with its place in `text` marked. Returns whether it passed. */
function check(section, text, attempt) {
  const box = find(`#${section}-error`)
  try {
    attempt()
    box.replaceChildren()
    return true
  } catch (error) {
    if (!(error instanceof PercentError)) throw error
    const { code, message, offset } = error
    const end = offset + (code === 'INVALID_UTF8' ? 3 : 1)
    const before = (offset > 40 ? '…' : '') + text.slice(Math.max(0, offset - 40), offset)
    const after = text.slice(end, end + 40) + (end + 40 < text.length ? '…' : '')
    box.replaceChildren(
      element('p', {}, [element('strong', {}, [code]), ` ${message}`]),
      element('samp', {}, [before, element('mark', {}, [text.slice(offset, end)]), after]),
    )
    return false
  }
}

function showEncoded() {
  const text = find('#encode-input').value
  const passed = check('encode', text, () => encode(text))
  find('#encode-result').hidden = !passed
  if (!passed) return
  const row = ([set, use]) => [[set, element('small', {}, [use])], markDifferences(text, set)]
  fillTable('#encode-result', Object.entries(SETS).map(row))
}

function showDecoded() {
  const text = find('#decode-input').value
  const plus = find('#decode-plus').checked
  const row = (heading, options) => [heading, decode(text, { plus, ...options })]
  const rows = check('decode', text, () => decode(text, { plus }))
    ? [row('default', {})]
    : [row("invalid: 'keep'", { invalid: 'keep' }), row("invalid: 'replace'", { invalid: 'replace' })]
  fillTable('#decode-result', [...rows, row('display: true', { display: true })])
}

function listParts(text) {
  const { scheme, userinfo, host, port, segments = [], query = [], fragment } = splitUrl(text)
  const rows = []
  const add = (part, written, plus = false) => {
    if (typeof written === 'string') rows.push([part, written, decode(written, { invalid: 'keep', plus })])
  }
  for (const [part, written] of Object.entries({ scheme, userinfo, host, port })) add(part, written)
  for (const { name, params = [] } of segments) {
    add('segment', name)
    for (const [paramName, value] of params) {
      add('parameter name', paramName)
      add('parameter value', value)
    }
  }
  for (const [name, value] of query) {
    add('query name', name, true)
    add('query value', value, true)
  }
  add('fragment', fragment)
  return rows
}

function resultOf(tool, text) {
  try {
    return tool(text)
  } catch (error) {
    if (!(error instanceof PercentError)) throw error
    return element('em', {}, [`${error.code}: ${error.message}`])
  }
}

function showUrl() {
  const text = find('#url-input').value.trim()
  const passed = check('url', text, () => encodeUrl(text))
  find('#url-result').hidden = !passed
  if (!passed) return
  fillTable('#url-parts', listParts(text))
  const tools = Object.entries({ encodeUrl, normalizeUrl, toIri, toHref })
  fillTable(
    '#url-tools',
    tools.map(([name, tool]) => [name, resultOf(tool, text)]),
  )
}

const { name, reason } = engine()
find('#engine').textContent = name === 'wasm' ? 'WebAssembly SIMD' : `JavaScript (${reason})`

for (const [selector, show] of [
  ['#encode-input', showEncoded],
  ['#decode-input', showDecoded],
  ['#url-input', showUrl],
]) {
  find(selector).closest('section').addEventListener('input', show)
  show()
}

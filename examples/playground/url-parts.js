import { decode } from '../../dist/index.js'
import { copyButton } from './copy.js'
import { button, count, element, fillTable, find, note, row } from './dom.js'
import { FAULTS, faultOf } from './fault.js'
import { looksLikeUtf8 } from './guess.js'
import { findInner, layersOf, MORE_LAYERS } from './inner.js'
import { result } from './result.js'
import { openButton } from './trail.js'
import { HOSTLESS } from './url-hints.js'

const FIRST_ROWS = 30
const MORE_ROWS = 100
const SHORT = { room: 160 }

/** The parts in four lists, so that a long path or query cannot push the others out of sight. */
function listParts({ scheme, userinfo, host, port, segments = [], query = [], fragment }, charset) {
  const lists = [[], [], [], []]
  const [start, path, fields, end] = lists
  const add = (list, part, written, options = charset) => {
    if (typeof written === 'string') list.push({ part, written, options })
  }
  // A host is UTF-8 whatever the charset of the page that links to it.
  for (const [part, written] of Object.entries({ scheme, userinfo, host, port }))
    add(start, part, written, {})
  for (const { name, params = [] } of segments) {
    add(path, 'segment', name)
    for (const [paramName, value] of params) {
      add(path, 'parameter name', paramName)
      add(path, 'parameter value', value)
    }
  }
  const form = { ...charset, plus: !HOSTLESS.test(`${scheme}:`) }
  for (const [name, value] of query) {
    add(fields, 'query name', name, form)
    add(fields, 'query value', value, form)
  }
  add(end, 'fragment', fragment)
  return lists
}

const read = ({ written, options }) => decode(written, { ...options, invalid: 'keep' })

function partRow(item) {
  const { part, written, options } = item
  const { layers, isCut } = layersOf(read(item), { ...options, plus: false })
  const decoded = [result(`${part}, decoded`, layers[0], SHORT)]

  const fault = faultOf(() => decode(written, options))
  if (fault) decoded.push(note(FAULTS[fault.code], 'fault'))

  // A browser writes a path in UTF-8 even where it writes the query in the page's charset.
  if (options.charset && looksLikeUtf8(written)) {
    const inUtf8 = read({ written, options: { plus: options.plus } })
    if (inUtf8 !== layers[0])
      decoded.push(note('If it is UTF-8:'), result(`${part}, as UTF-8`, inUtf8, SHORT))
  }

  // A value is decoded before anyone reads it, but fields in a segment or a fragment are split as written.
  const isSplitFirst = part === 'segment' || part === 'fragment'
  const inner = findInner(isSplitFirst ? [written, ...layers] : layers, { charset: options.charset })
  if (inner) decoded.push(openButton(inner))
  else if (layers.length > 1) {
    const label = `decoded ${layers.length} times`
    decoded.push(
      note(`It still holds escapes. When ${label}:`),
      result(`${part}, ${label}`, layers.at(-1), SHORT),
    )
    if (isCut) decoded.push(note(MORE_LAYERS))
  }
  return row([part], [result(`${part}, as written`, written, SHORT)], decoded)
}

/** Rows for `size` parts, then a row that asks for the next ones. */
function rowsOf(list, from, size) {
  const rows = list.slice(from, from + size).map(partRow)
  const left = list.length - from - size
  if (left <= 0) return rows

  const showMore = () => {
    const next = rowsOf(list, from + size, MORE_ROWS)
    more.replaceWith(...next)
    next[0].tabIndex = -1
    next[0].focus()
  }
  const content = [
    `${count(left)} more not shown. `,
    button(`Show ${Math.min(left, MORE_ROWS)} more`, showMore),
  ]
  const more = element('tr', { className: 'more' }, [element('td', { colSpan: 3 }, content)])
  return [...rows, more]
}

export function showParts(parts, charset) {
  const lists = listParts(parts, charset)
  fillTable(
    '#url-parts',
    lists.flatMap((list) => rowsOf(list, 0, FIRST_ROWS)),
  )
  const record = (item) => ({ part: item.part, written: item.written, decoded: read(item) })
  const toJson = () => JSON.stringify(lists.flat().map(record), null, 2)
  find('#url-copy').replaceChildren(copyButton('every part', toJson, 'Copy all as JSON'))
}

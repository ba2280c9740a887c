import { decode, encodeUrl, normalizeUrl, splitUrl, toHref, toIri } from '../../dist/index.js'
import { charsetOption, needsCharset, offerCharset } from './charsets.js'
import { fillTable, find, heading, note, row } from './dom.js'
import { faultBox, faultOf } from './fault.js'
import { result } from './result.js'
import { urlHints } from './url-hints.js'
import { showParts } from './url-parts.js'

const TOOLS = [
  ['To send or link to', 'encodeUrl', encodeUrl],
  ['To compare with other URLs', 'normalizeUrl', normalizeUrl],
  ['For people to read', 'toIri', toIri],
  ['For an href in HTML source', 'toHref', toHref],
]

function toolRow([use, name, tool], text) {
  let cell
  const fault = faultOf(() => {
    cell = result(use, tool(text))
  })
  return row(heading(use, `${name}(url)`), [fault ? note(`${fault.reason} (${fault.code})`, 'fault') : cell])
}

export function showUrl() {
  const text = find('#url-input').value.trim()
  const select = find('#url-charset')
  const charset = charsetOption(select.value)
  let parts
  const fatal = faultOf(() => {
    encodeUrl(text)
    parts = splitUrl(text)
  })
  const fault = fatal ?? faultOf(() => decode(text, charset))
  const notices = find('#url-notices')
  notices.replaceChildren(...(fault ? [faultBox(fault, text)] : []))
  find('#url-result').hidden = Boolean(fatal) || text === ''
  if (fatal) return

  if (needsCharset(text, select)) notices.append(offerCharset(select))
  notices.append(...urlHints(text, parts))
  showParts(parts, charset)
  fillTable(
    '#url-tools',
    TOOLS.map((tool) => toolRow(tool, text)),
  )
}

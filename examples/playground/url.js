import { decode, encodeUrl, normalizeUrl, splitUrl, toHref, toIri } from '../../dist/index.js'
import { charsetOption, labelFor, otherCharset } from './charsets.js'
import { fillTable, find, heading, note, row } from './dom.js'
import { faultBox, faultOf, hint } from './fault.js'
import { kindOf } from './inner.js'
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

/** Fields with nothing of a URL before the first `=`. */
const isBareForm = (text) => kindOf(text) === 'query' && /^[^:/?#=]*=/.test(text)

/** A form has no fragment, so a `#` in it is data. */
const splitForm = (text) => ({
  query: text.split('&').map((field) => /^([^=]*)(?:=(.*))?/s.exec(field).slice(1)),
})

export function showUrl() {
  const text = find('#url-input').value.trim()
  const select = find('#url-charset')
  const charset = charsetOption(labelFor(text, select))
  const isForm = isBareForm(text)
  let parts
  const fatal = faultOf(() => {
    encodeUrl(text)
    parts = isForm ? splitForm(text) : splitUrl(text)
  })
  const fault = fatal ?? faultOf(() => decode(text, charset))
  const notices = find('#url-notices')
  notices.replaceChildren(...(fault ? [faultBox(fault, text)] : []))
  find('#url-result').hidden = Boolean(fatal) || text === ''
  if (fatal) return

  const other = otherCharset(text, select)
  if (other) notices.append(other.notice)
  notices.append(
    ...(isForm ? [hint('This is read as the fields of a form, not as a URL.')] : urlHints(text, parts)),
  )
  showParts(parts, charset)
  find('#url-tools').hidden = isForm
  fillTable(
    '#url-tools',
    TOOLS.map((tool) => toolRow(tool, text)),
  )
}

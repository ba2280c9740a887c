import { decode, encodeUrl, normalizeUrl, splitUrl, toHref, toIri } from '../../dist/index.js'
import { charsetOption, labelIn } from './charsets.js'
import { fillTable, find, heading, note, row } from './dom.js'
import { faultBox, faultOf, hint } from './fault.js'
import { readText } from './finder.js'
import { charsetAdvice } from './guess.js'
import { kindOf } from './inner.js'
import { result } from './result.js'
import { urlHints } from './url-hints.js'
import { showLinks } from './url-links.js'
import { showParts } from './url-parts.js'
import { showShared } from './url-share.js'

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
  const pasted = find('#url-input').value.trim()
  const select = find('#url-charset')
  const charset = charsetOption(labelIn(select))
  const notices = find('#url-notices')
  const fatal = faultOf(() => encodeUrl(pasted))
  notices.replaceChildren(...(fatal ? [faultBox(fatal, pasted)] : []))
  find('#url-result').hidden = Boolean(fatal) || pasted === ''
  if (fatal) return

  const reading = readText(pasted)
  const text = reading.whole ?? reading.links[0] ?? pasted
  const isForm = isBareForm(text)
  const parts = isForm ? splitForm(text) : splitUrl(text)
  const fault = faultOf(() => decode(text, charset))
  const hints = [
    ...showLinks(pasted, reading),
    fault && faultBox(fault, text),
    charsetAdvice(text, select)?.notice,
    ...(isForm ? [hint('This is read as the fields of a form, not as a URL.')] : urlHints(text, parts)),
  ]
  notices.append(...hints.filter(Boolean))
  showParts(parts, charset)
  find('#url-tools').hidden = isForm
  fillTable(
    '#url-tools',
    TOOLS.map((tool) => toolRow(tool, text)),
  )
  showShared(pasted, reading.whole, isForm)
}

// The links that were found in the URL box, where it holds more than a link.
import { count, fillTable, find, row } from './dom.js'
import { hint } from './fault.js'
import { escapeHidden } from './inner.js'
import { result } from './result.js'
import { openButton } from './trail.js'

const MOST_LINKS = 20

function linkRow(link, index) {
  const name = `Link ${index + 1}`
  return row([name], [result(name, link), openButton({ kind: 'link', url: () => escapeHidden(link) })])
}

function describe(whole, { length }) {
  if (whole)
    return 'All of this is read as one URL. If it is a sentence or a list, take a link from it below.'
  if (length === 1) return 'This text holds a link, which is taken apart below.'
  const listed = length > MOST_LINKS ? `, and ${MOST_LINKS} are listed` : ''
  return `This text holds ${count(length)} links. The first is taken apart below${listed}.`
}

/** Lists them, and returns the notices that say how `pasted` is read. */
export function showLinks(pasted, { whole, links }) {
  const listed = links[0] === whole ? [] : links.slice(0, MOST_LINKS)
  find('#url-links').hidden = listed.length === 0
  fillTable('#url-links', listed.map(linkRow))
  return [
    listed.length > 0 && hint(describe(whole, links)),
    whole && whole !== pasted && hint('This link is written as in HTML, so each &amp; is read as &.'),
  ]
}

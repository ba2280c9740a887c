// The browser's Undo does not cover what a button puts in the URL box, so the page keeps its own history.
import { choiceIn, choose } from './charsets.js'
import { announce, button, find } from './dom.js'

const earlier = []
const later = []
/** What the box held after the last step. */
let shown

function showButtons() {
  find('#url-back').hidden = earlier.length === 0
  find('#url-forward').hidden = later.length === 0
}

/** Shows `next`, and keeps what the box holds now, typed or pasted as it may be, in `list`. */
function replace(next, list) {
  const [input, select] = [find('#url-input'), find('#url-charset')]
  list.push({ url: input.value, charset: choiceIn(select) })
  input.value = next.url
  shown = input.value
  choose(select, next.charset)
  showButtons()
  announce(input)
}

/** As in a browser, another URL ends the way forward. */
export function leaveTrail() {
  if (find('#url-input').value !== shown) later.length = 0
  showButtons()
}

/** Opens a URL in the charset that `select` has. */
export function openUrl(url, select = find('#url-charset')) {
  later.length = 0
  replace({ url, charset: choiceIn(select) }, earlier)
}

export const goBack = () => replace(earlier.pop(), later)

export const goForward = () => replace(later.pop(), earlier)

export const openButton = ({ kind, url }, select) =>
  button(`Take this ${kind} apart`, () => openUrl(url(), select))

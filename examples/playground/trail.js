// The browser's Undo does not cover what a button puts in the URL box, so the page keeps its own history.
import { choiceIn, choose } from './charsets.js'
import { button, enter, find } from './dom.js'

const earlier = []
const later = []

/** Shows `next`, and keeps what the box holds now, typed or pasted as it may be, in `list`. */
function replace(next, list) {
  const [input, select] = [find('#url-input'), find('#url-charset')]
  list.push({ url: input.value, charset: choiceIn(select) })
  find('#url-back').hidden = earlier.length === 0
  find('#url-forward').hidden = later.length === 0
  choose(select, next.charset)
  enter(input, next.url)
}

/** Opens a URL in the charset that `select` has. */
export const openUrl = (url, select = find('#url-charset')) =>
  replace({ url, charset: choiceIn(select) }, earlier)

export const goBack = () => replace(earlier.pop(), later)

export const goForward = () => replace(later.pop(), earlier)

export const openButton = ({ kind, url }, select) =>
  button(`Take this ${kind} apart`, () => openUrl(url(), select))

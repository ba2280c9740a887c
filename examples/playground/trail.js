import { button, enter, find } from './dom.js'

/** What the URL box held before each button replaced it. The browser's Undo does not cover these. */
const earlier = []

function show(url) {
  find('#url-back').hidden = earlier.length === 0
  enter(find('#url-input'), url)
}

export function openUrl(url) {
  earlier.push(find('#url-input').value)
  show(url)
}

export const goBack = () => show(earlier.pop())

export const openButton = ({ kind, url }) => button(`Take this ${kind} apart`, () => openUrl(url()))

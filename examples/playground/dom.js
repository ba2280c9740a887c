export const find = (selector) => document.querySelector(selector)

/** Strings become text nodes here, so input is never markup. */
export function element(tag, properties, children = []) {
  const node = Object.assign(document.createElement(tag), properties)
  for (const child of children) node.append(child)
  return node
}

export const button = (label, onclick) => element('button', { type: 'button', onclick }, [label])

export const note = (text, className = '') => element('small', { className }, [text])

export const count = (number) => number.toLocaleString('en')

export const row = (heading, ...cells) =>
  element('tr', {}, [
    element('th', { scope: 'row' }, heading),
    ...cells.map((cell) => element('td', {}, cell)),
  ])

/** A row's heading: what it is for, then the call that gives it. */
export const heading = (purpose, call) => [purpose, element('code', {}, [call])]

export const fillTable = (selector, rows) => find(`${selector} tbody`).replaceChildren(...rows)

/** Says that a control has changed, as typing would. It takes the focus, since the button that asked is about to go. */
export function announce(control) {
  control.dispatchEvent(new Event('input', { bubbles: true }))
  control.focus()
}

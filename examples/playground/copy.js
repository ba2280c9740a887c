import { button, find } from './dom.js'

/** `name` tells the buttons apart for a screen reader. `getText` runs only on a press. */
export function copyButton(name, getText, label = 'Copy') {
  const node = button(label, async () => {
    const status = find('#copy-status')
    status.textContent = ''
    try {
      await navigator.clipboard.writeText(getText())
      node.textContent = 'Copied'
    } catch {
      node.textContent = 'The browser refused to copy'
    }
    status.textContent = node.textContent
  })
  node.ariaLabel = `${label}: ${name}`
  node.onblur = () => node.replaceChildren(label)
  return node
}

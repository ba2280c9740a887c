import { copyButton } from './copy.js'
import { button, count, element, note } from './dom.js'
import { HIDDEN, reveal, startOf } from './text.js'

/** One result with its Copy button. Only its start is drawn, because layout is what makes long text slow. */
export function result(name, text, { room = 400, draw = reveal } = {}) {
  if (text === '') return element('div', { className: 'result' }, [element('samp', {}), note('empty')])

  const shown = startOf(text, room)
  const cut = shown.length < text.length
  const node = element('div', { className: 'result' }, [
    element('samp', { className: cut ? 'cut' : '' }, draw(shown)),
    copyButton(name, () => text),
  ])
  if (HIDDEN.test(shown))
    node.append(note('Hidden characters are shown as U+ codes. Copy gives the real ones.'))
  if (cut) {
    const size = note(
      `The first ${count(shown.length)} of ${count(text.length)} characters. Copy gives all. `,
    )
    const showMore = () => {
      const longer = result(name, text, { room: room + 4000, draw })
      node.replaceWith(longer)
      Array.from(longer.querySelectorAll('button')).at(-1).focus({ preventScroll: true })
    }
    size.append(button('Show more', showMore))
    node.append(size)
  }
  return node
}

import { element } from './dom.js'

/** What cannot be seen, or reorders its neighbours. Joiners and variation selectors belong to words and emoji. */
export const HIDDEN =
  /(?![\t\n]|\p{Join_Control}|\p{Variation_Selector})[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u

const codeOf = (character) => `U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}`

/** Nodes for `text`, with a label in place of each hidden character. */
export function reveal(text) {
  return text
    .split(new RegExp(`(${HIDDEN.source})`, 'u'))
    .map((piece, i) => (i % 2 ? element('span', { className: 'code-point' }, [codeOf(piece)]) : piece))
}

/** The start of `text` that fills about `room` columns. Line breaks, tabs and labels take more than one. */
export function startOf(text, room) {
  let end = 0
  let used = 0
  for (const character of text) {
    if (used >= room) break
    used += character === '\n' ? 40 : character === '\t' || HIDDEN.test(character) ? 8 : 1
    end += character.length
  }
  return text.slice(0, end)
}

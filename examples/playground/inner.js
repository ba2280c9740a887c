import { decode, encode } from '../../dist/index.js'
import { readText } from './finder.js'
import { HIDDEN } from './text.js'
import { HOSTLESS } from './url-hints.js'

/** A search of a text passes over a path without a query, but a value that is one leads somewhere. */
const PATH = /^(?:\.{0,2}\/\S|www\.)/
/** The last class keeps out Base64, which ends in `=`. */
const QUERY = /^(?:[^\s=&]+&)*[^\s=&]+=[^=]/
/** Each layer is a pass over the whole text, and a text can have as many layers as it is long. */
const MAX_LAYERS = 20

/** `text`, then what each further decoding makes of it. `isCut` says that more layers lie beneath the last. */
export function layersOf(text, options) {
  const layers = [text]
  while (true) {
    const next = decode(layers.at(-1), { ...options, invalid: 'keep' })
    const isLast = next === layers.at(-1)
    if (isLast || layers.length === MAX_LAYERS) return { layers, isCut: !isLast }
    layers.push(next)
  }
}

export const MORE_LAYERS = `Decoding stops after ${MAX_LAYERS} times, and escapes remain. Paste this into Decode to go on.`

/** Whether a text is or holds a `link`, is a `query` without its `?`, or neither. */
export function kindOf(text) {
  if (readText(text).links.length > 0 || PATH.test(text) || HOSTLESS.test(text)) return 'link'
  if (QUERY.test(text.slice(0, 2000))) return 'query'
}

/** The link without the text around it. A text with several stays whole, so that none is lost. */
function linkIn(text) {
  const { whole, links } = readText(text)
  return whole ?? (links.length === 1 ? links[0] : text)
}

/** Escaped as a browser would, since a text box cannot be kept from obeying a direction override. */
export const escapeHidden = (text, charset) =>
  text.replace(new RegExp(HIDDEN, 'gu'), (character) => encode(character, { ...charset, invalid: 'replace' }))

/** The link or query in the first layer that has one. To decode further would turn its data into delimiters. */
export function findInner(layers, charset) {
  const text = layers.find(kindOf)
  if (text === undefined) return
  const kind = kindOf(text)
  const url = () => escapeHidden(kind === 'link' ? linkIn(text) : `?${text.replaceAll('#', '%23')}`, charset)
  return { kind, url }
}

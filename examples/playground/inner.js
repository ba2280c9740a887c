import { decode, encode } from '../../dist/index.js'
import { HIDDEN } from './text.js'

const LINK =
  /^(?:[a-z][a-z0-9+.-]*:\/\/|(?:mailto|tel|sms|data|magnet):|\.{0,2}\/\S|www\.|[^\s?=&]*\?[^\s=]+=)/i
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

/** Whether a text is a `link`, a `query` without its `?`, or neither. */
export function kindOf(text) {
  const start = text.slice(0, 2000)
  if (LINK.test(start)) return 'link'
  if (QUERY.test(start)) return 'query'
}

/** Escaped as a browser would, since a text box cannot be kept from obeying a direction override. */
const escapeHidden = (text, charset) =>
  text.replace(new RegExp(HIDDEN, 'gu'), (character) => encode(character, { ...charset, invalid: 'replace' }))

/** The link or query in the first layer that has one. To decode further would turn its data into delimiters. */
export function findInner(layers, charset) {
  const text = layers.find(kindOf)
  if (text === undefined) return
  const kind = kindOf(text)
  const escaped = () => escapeHidden(text, charset)
  return { kind, url: kind === 'link' ? escaped : () => `?${escaped().replaceAll('#', '%23')}` }
}

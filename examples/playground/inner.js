import { decode, encode } from '../../dist/index.js'
import { HIDDEN } from './text.js'

const LINK =
  /^(?:[a-z][a-z0-9+.-]*:\/\/|(?:mailto|tel|sms|data|magnet):|\.{0,2}\/\S|www\.|[^\s?=&]*\?[^\s=]+=)/i
/** The last class keeps out Base64, which ends in `=`. */
const QUERY = /^(?:[^\s=&]+&)*[^\s=&]+=[^=]/
const MAX_LAYERS = 5

/** `text`, then what each further decoding makes of it. */
export function layersOf(text, options) {
  const layers = [text]
  while (layers.length < MAX_LAYERS) {
    const next = decode(layers.at(-1), { ...options, invalid: 'keep' })
    if (next === layers.at(-1)) break
    layers.push(next)
  }
  return layers
}

/** Escaped as a browser would, since a text box cannot be kept from obeying a direction override. */
const escapeHidden = (text) =>
  text.replace(new RegExp(HIDDEN, 'gu'), (character) => encode(character, { invalid: 'replace' }))

/** The link or query in the first layer that has one. To decode further would turn its data into delimiters. */
export function findInner(layers) {
  for (const text of layers) {
    const start = text.slice(0, 2000)
    if (LINK.test(start)) return { kind: 'link', url: () => escapeHidden(text) }
    if (QUERY.test(start))
      return { kind: 'query', url: () => `?${escapeHidden(text).replaceAll('#', '%23')}` }
  }
}

// The codec's rule for each part of a URL, compiled on first use.

import { Signature } from '../codec/options/signature.ts'
import type { DecodeOptions, EncodeOptions } from '../codec/options/types.ts'
import { decodeString, encodeString } from '../codec/text/routes.ts'
import { convertText } from '../engine/convert.ts'
import { WINDOW } from '../engine/flags.ts'
import type { Rule } from '../engine/rule.ts'

function converter(direction: 'encode' | 'decode', options: EncodeOptions | DecodeOptions) {
  let rule: Rule | undefined
  return (text: string): string => {
    rule ??= new Signature(direction, []).rule(options)
    return rule.decodes ? decodeString(text, rule) : encodeString(text, rule)
  }
}

const values = /* @__PURE__ */ new Signature('encode', [])

/** The rule for a value in any part. */
export const valueRule = (): Rule => values.rule(undefined)

export const encodeValue = (text: string) => encodeString(text, valueRule())

export const encodeUserinfo = /* @__PURE__ */ converter('encode', { set: 'userinfo', keepEscapes: true })

/** Also for ports. Brackets enclose IPv6, and `URL` reads the `C|` of `file://C|/` as a drive. */
export const encodeDomain = /* @__PURE__ */ converter('encode', {
  set: 'userinfo',
  keep: '[]|',
  keepEscapes: true,
})

/** For schemes such as `app:`. `URL` does not decode their hosts, so to escape what it allows there would change the host. */
export const encodeOpaqueHost = /* @__PURE__ */ converter('encode', { set: 'whatwg-c0', escape: ' <>\\^|' })

/** For a path with its query, and for a fragment: their sets differ only in `?`, which ends a path. */
export const encodeTailPart = /* @__PURE__ */ converter('encode', { set: 'query', keepEscapes: true })

/** What is printable ASCII but not unreserved, less the `"`, `%` and `\` that `display` keeps escaped anyway. */
const RESERVED = " !#$&'()*+,/:;<=>?@[]^`{|}"

/** Of ASCII, decodes only what is unreserved. */
export const decodeReadable = /* @__PURE__ */ converter('decode', { display: true, keep: RESERVED })

let strictRule: Rule | undefined

/** As `decodeReadable`, but it also decodes invisible characters. Gives undefined for bad input or a long text. */
export function tryDecoding(text: string): string | undefined {
  strictRule ??= new Signature('decode', []).rule({ keep: `${RESERVED}"\\\t\n\r` })
  const decoded = text.length <= WINDOW ? convertText(text, strictRule) : undefined
  return typeof decoded === 'string' ? decoded : undefined
}

// The codec's rule for each part of a URL, compiled on first use.

import { Signature } from '../codec/options/signature.ts'
import type { DecodeOptions, EncodeOptions } from '../codec/options/types.ts'
import { decodeString, encodeString } from '../codec/text/routes.ts'
import type { Rule } from '../engine/rule.ts'

type Convert = (text: string) => string

function encoder(options: EncodeOptions): Convert {
  let rule: Rule | undefined
  return (text) => {
    rule ??= new Signature('encode', []).rule(options)
    return encodeString(text, rule)
  }
}

function decoder(options: DecodeOptions): Convert {
  let rule: Rule | undefined
  return (text) => {
    rule ??= new Signature('decode', []).rule(options)
    return decodeString(text, rule)
  }
}

const values = /* @__PURE__ */ new Signature('encode', [])

/** The rule for a value in any part. */
export const valueRule = (): Rule => values.rule(undefined)

export const encodeValue = /* @__PURE__ */ encoder({ set: 'unreserved' })

export const encodeUserinfo = /* @__PURE__ */ encoder({ set: 'userinfo', keepEscapes: true })

/** Also for ports. Brackets enclose IPv6, and `URL` reads the `C|` of `file://C|/` as a drive. */
export const encodeDomain = /* @__PURE__ */ encoder({ set: 'userinfo', keep: '[]|', keepEscapes: true })

/** `URL` does not decode the host of a scheme that is not special, so all that it allows there must stay. */
export const encodeOpaqueHost = /* @__PURE__ */ encoder({ set: 'whatwg-c0', escape: ' <>\\^|' })

/** For a path with its query, and for a fragment: their sets differ only in `?`, which ends a path. */
export const encodeTailPart = /* @__PURE__ */ encoder({ set: 'query', keepEscapes: true })

/** Of ASCII, decodes only what is unreserved. */
export const decodeReadable = /* @__PURE__ */ decoder({ display: true, keep: " !#$&'()*+,/:;<=>?@[]^`{|}" })

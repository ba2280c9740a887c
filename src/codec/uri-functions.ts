// biome-ignore-all lint/suspicious/noShadowRestrictedNames: these replace the built-ins by name
import { IS_BUN } from '../engine/memory.ts'
import type { Rule } from '../engine/rule.ts'
import { PercentError } from './errors.ts'
import { fixedValue } from './options/arguments.ts'
import { type BuiltInName, builtInOf, ruleOf, suitsBuiltInDecoder } from './text/built-ins.ts'
import { decodeString, encodeString } from './text/routes.ts'

type UriFunction = (value: string | number | boolean) => string

/** The error that the built-in throws for the same input. */
function asBuiltInError(error: unknown): unknown {
  if (!(error instanceof PercentError)) return error
  return error.code === 'TOO_LARGE' ? error.cause : new URIError('URI malformed')
}

const named = (name: BuiltInName, call: UriFunction) => Object.defineProperty(call, 'name', fixedValue(name))

function fasterEncoder(name: BuiltInName): UriFunction {
  const call = builtInOf(name)
  let rule: Rule | undefined
  // V8's own encoder is the quickest on text that is too long for a plain loop and too short to repay a call into the
  // engine. It is slow on text that becomes mostly escapes, such as Russian, so the last text decides for the next.
  const shortest = 18
  const longestLatin = IS_BUN ? 0 : 76
  let longest = longestLatin
  return named(name, (value) => {
    const text = typeof value === 'string' ? value : `${value}`
    const { length } = text
    if (length >= shortest && length <= longest) {
      const encoded = call(text)
      if (encoded.length > length * 3) longest = 0
      return encoded
    }
    rule ??= ruleOf(name)
    try {
      const encoded = encodeString(text, rule)
      if (longest === 0 && encoded.length < length * 2) longest = longestLatin
      return encoded
    } catch (error) {
      throw asBuiltInError(error)
    }
  })
}

function fasterDecoder(name: BuiltInName): UriFunction {
  const call = builtInOf(name)
  let rule: Rule | undefined
  return named(name, (value) => {
    const text = typeof value === 'string' ? value : `${value}`
    if (suitsBuiltInDecoder(text.length)) return call(text)
    rule ??= ruleOf(name)
    try {
      return decodeString(text, rule)
    } catch (error) {
      throw asBuiltInError(error)
    }
  })
}

/** The built-in `encodeURIComponent`, only faster: the same coercion, results and errors. */
export const encodeURIComponent: UriFunction = /* @__PURE__ */ fasterEncoder('encodeURIComponent')

/** The built-in `encodeURI`, only faster: the same coercion, results and errors. */
export const encodeURI: UriFunction = /* @__PURE__ */ fasterEncoder('encodeURI')

/** The built-in `decodeURIComponent`, only faster: the same coercion, results and errors. */
export const decodeURIComponent: UriFunction = /* @__PURE__ */ fasterDecoder('decodeURIComponent')

/** The built-in `decodeURI`, only faster: the same coercion, results and errors. */
export const decodeURI: UriFunction = /* @__PURE__ */ fasterDecoder('decodeURI')

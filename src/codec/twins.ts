// biome-ignore-all lint/suspicious/noShadowRestrictedNames: these replace the built-ins by name
import type { Rule } from '../engine/rule.ts'
import { PercentError } from './errors.ts'
import { fixedValue } from './options/arguments.ts'
import { type BuiltInName, ruleOf } from './text/built-ins.ts'
import { decodeString, encodeString } from './text/routes.ts'

type Twin = (value: string | number | boolean) => string

function twin(name: BuiltInName): Twin {
  let rule: Rule | undefined
  const convert: Twin = (value) => {
    const text = `${value}`
    rule ??= ruleOf(name)
    try {
      return rule.decodes ? decodeString(text, rule) : encodeString(text, rule)
    } catch (error) {
      if (!(error instanceof PercentError)) throw error
      throw error.code === 'TOO_LARGE' ? error.cause : new URIError('URI malformed')
    }
  }
  return Object.defineProperty(convert, 'name', fixedValue(name))
}

/** The built-in `encodeURIComponent`, only faster: the same coercion, results and errors. */
export const encodeURIComponent: Twin = /* @__PURE__ */ twin('encodeURIComponent')

/** The built-in `encodeURI`, only faster: the same coercion, results and errors. */
export const encodeURI: Twin = /* @__PURE__ */ twin('encodeURI')

/** The built-in `decodeURIComponent`, only faster: the same coercion, results and errors. */
export const decodeURIComponent: Twin = /* @__PURE__ */ twin('decodeURIComponent')

/** The built-in `decodeURI`, only faster: the same coercion, results and errors. */
export const decodeURI: Twin = /* @__PURE__ */ twin('decodeURI')

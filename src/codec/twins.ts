// biome-ignore-all lint/suspicious/noShadowRestrictedNames: these replace the built-ins by name
import { KEEP_SET, STRICT } from '../engine/flags.ts'
import type { Rule } from '../engine/rule.ts'
import { PercentError } from './errors.ts'
import { fixedValue } from './options/arguments.ts'
import { SETS } from './options/sets.ts'
import { makeRule, URI_RESERVED } from './text/built-ins.ts'
import { decodeString, encodeString } from './text/routes.ts'

type Twin = (value: string | number | boolean) => string

function twin(name: string, compile: () => Rule): Twin {
  let rule: Rule | undefined
  const convert: Twin = (value) => {
    const text = `${value}`
    rule ??= compile()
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
export const encodeURIComponent: Twin = /* @__PURE__ */ twin('encodeURIComponent', () =>
  makeRule(false, STRICT, SETS.component),
)

/** The built-in `encodeURI`, only faster: the same coercion, results and errors. */
export const encodeURI: Twin = /* @__PURE__ */ twin('encodeURI', () => makeRule(false, STRICT, SETS.uri))

/** The built-in `decodeURIComponent`, only faster: the same coercion, results and errors. */
export const decodeURIComponent: Twin = /* @__PURE__ */ twin('decodeURIComponent', () =>
  makeRule(true, STRICT, ''),
)

/** The built-in `decodeURI`, only faster: the same coercion, results and errors. */
export const decodeURI: Twin = /* @__PURE__ */ twin('decodeURI', () =>
  makeRule(true, STRICT | KEEP_SET, URI_RESERVED),
)

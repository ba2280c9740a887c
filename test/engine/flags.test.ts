// Every flag of a rule means the same through every way into the engine.
import { expect, test } from 'vitest'
import { convertBytes } from '../../src/codec/bytes.ts'
import { convertLong } from '../../src/codec/text/routes.ts'
import { startJs } from '../../src/engine/core/js.ts'
import { readText } from '../../src/engine/core/kernels.ts'
import { Fault } from '../../src/engine/fault.ts'
import * as flags from '../../src/engine/flags.ts'
import { splitForm } from '../../src/engine/pieces.ts'
import { Rule } from '../../src/engine/rule.ts'
import { bytes, range, text } from '../support/helpers.ts'

const { DISPLAY, GUARD, KEEP_HIGH, KEEP_SET, KEEP_STRAYS, LITERAL, PLUS, REPLACE, STRICT, UTF8 } = flags
const SWITCHES = [PLUS, KEEP_SET, KEEP_SET | KEEP_HIGH, DISPLAY, LITERAL]
const POLICIES = [0, REPLACE, STRICT, STRICT | KEEP_STRAYS, STRICT | GUARD]
const SAMPLES = ['a+b', '%2F', '%41', '%C3%A9', 'é', '%3B', '5%', '%E9', '%E2%80%AE', '\x1b', '%2526']

const [memory, reference] = startJs()

function attempt(call) {
  try {
    return call()
  } catch (error) {
    if (error.code === undefined) throw error
    return 'a fault'
  }
}

test.each(POLICIES)('under the policy %i', (policy) => {
  for (const chosen of range(0, 1 << SWITCHES.length)) {
    const all = SWITCHES.reduce((sum, flag, i) => sum | ((chosen >> i) & 1 ? flag : 0), policy | UTF8)
    const rule = new Rule(true, all, all & KEEP_SET ? '/' : '', all & GUARD ? ';' : '')
    for (const sample of SAMPLES.flatMap((one) => [one, `${'x'.repeat(2100)}${one.repeat(60)}x`])) {
      const units = reference.convertText(sample, rule)
      const expected = units instanceof Fault ? 'a fault' : readText(memory, units, 0, units.length)
      const asForm = (input) => {
        const pieces = splitForm(input, input.length, rule)
        pieces?.advance()
        return pieces?.whole() ?? 'a fault'
      }
      const results = {
        stringToText: attempt(() => convertLong(sample, rule)),
        bytesToText: attempt(() => convertLong(bytes(sample), rule)),
        bytesToBytes: attempt(() => text(convertBytes(bytes(sample), rule))),
        stringAsForm: asForm(sample),
        bytesAsForm: asForm(bytes(sample)),
      }
      for (const [way, result] of Object.entries(results))
        expect(result, `${way} of ${sample.slice(-12)} with flags ${all}`).toBe(expected)
    }
  }
})

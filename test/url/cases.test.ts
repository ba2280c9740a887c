import * as codec from 'percent-codec'
import { expect } from 'vitest'
import { dataTest, readJson } from '../support/data.ts'

const TOOLS = ['url', 'encodeUrl', 'normalizeUrl', 'toIri', 'toHref', 'splitUrl', 'joinUrl']

dataTest('the shared cases that call URL tools', () => {
  const cases = readJson('cases.json').filter(({ call }) => TOOLS.includes(call))
  expect(cases.length).toBeGreaterThan(0)
  for (const { why, call, args, result, error } of cases) {
    if (error) expect(() => codec[call](...args), why).toThrow(expect.objectContaining(error))
    else expect(codec[call](...args), why).toEqual(result)
  }
})

import fc from 'fast-check'
import { engine } from 'percent-codec'
import { beforeAll, expect } from 'vitest'

fc.configureGlobal({ seed: 20_261_231, numRuns: 300 })

beforeAll(() => {
  expect(engine().name).toBe(process.env.EXPECTED_ENGINE)
})

import assert from 'node:assert/strict'
import { Fault } from './reference.ts'

/** A URIError as data. Any other error is a failure of the case. */
export function describeError(error) {
  if (!(error instanceof URIError)) throw error
  const { name, code, offset, row, status } = error
  return JSON.parse(JSON.stringify({ name, code, offset, row, status }))
}

export const describeFault = ({ code, offset, details }: Fault) => ({
  name: 'PercentError',
  code,
  offset,
  ...details,
})

/** What a call of the package, or of the reference, comes to. */
export function attempt(call) {
  try {
    return { value: call() }
  } catch (error) {
    return { error: error instanceof Fault ? describeFault(error) : describeError(error) }
  }
}

/** The judge of a target whose reference gives the one right outcome. */
export const equalTo = (reference) => (example, outcome) =>
  assert.deepEqual(
    outcome,
    attempt(() => reference(example)),
  )

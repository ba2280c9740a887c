// A short run of the fuzzer on the source, with the same cases for both engines.
import * as main from 'percent-codec'
import * as arrow from 'percent-codec/arrow'
import * as node from 'percent-codec/node'
import { expect, test } from 'vitest'
import { casesPerRound, checkCase, TARGET_NAMES } from './check.ts'
import * as command from './records/command.ts'

const SEED = 1
/** The drop-in for qs has many options, and no other test that mixes them. */
const roundsOf = (name) => (name.startsWith('qs') ? 400 : 12)

const codec = { ...main, ...node, ...arrow, command }

async function fuzz(name, subject) {
  for (let index = 0; index < roundsOf(name) * casesPerRound(name); index++) {
    await checkCase({ [main.engine().name]: subject }, name, SEED, index)
  }
}

test.each(TARGET_NAMES)('%s agrees with the reference', (name) => fuzz(name, codec))

test('a wrong result is reported as a small case that can be run again', async () => {
  const encode = (text, options) => main.encode(text, options).replace('%20', '+')
  await expect(fuzz('encode', { ...codec, encode })).rejects.toThrow(
    /--target encode --seed 1 --case \d+\n.*text: '( |%20)'/s,
  )
})

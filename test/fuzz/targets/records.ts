// Each command on each format, against the reference. The chunking makes no difference, and streams do the same.
import assert from 'node:assert/strict'
import { fromUtf8, spell } from '../bytes.ts'
import { randomParts } from '../inputs.ts'
import { Random } from '../random.ts'
import { type Kind, randomExample } from '../records/examples.ts'
import { assertSameOutput, judge } from '../records/judge.ts'
import { atOnce, inParts, inputOf, jobOf, streamFor, throughFilter, throughStream } from '../records/run.ts'

/** Part of a long line may be written before its fault, so then one output only starts with the other. */
function assertSame(outcome, other, example, what: string): void {
  const mayBePartial = outcome.error && (example.options.whole || example.bytes.length > 65_536)
  const length = mayBePartial ? Math.min(outcome.output.length, other.output.length) : undefined
  assertSameOutput(other.output.slice(0, length), outcome.output.slice(0, length), what)
  assert.deepEqual(other.error, outcome.error, what)
}

/** A stream words its errors in its own way. */
const withoutReason = ({ output, error }) => ({ output, error: error && { ...error, reason: '' } })

const isInexact = (token: string) => /^-?\d{16}/.test(token) && `${Number(token)}` !== token

/** A number that a double cannot hold becomes a string of its digits. */
const exactly = (line: string) =>
  JSON.parse(
    line.replace(/"(?:\\.|[^"\\])*"|[-\d][\d.eE+-]*/g, (token) => (isInexact(token) ? `"${token}"` : token)),
  )

async function checkObjects(codec, example, parts, { output, error }) {
  const objects = await throughStream(streamFor(codec, example, { to: 'objects' }), parts)
  const lines = fromUtf8(output).split('\n').slice(0, -1)
  // The lines of `parse --param` cannot hold a line break, so they say nothing of a string that does.
  const hasLineBreak = objects.items.some((item) => typeof item === 'string' && /[\r\n]/.test(item))
  if (hasLineBreak || error?.code === 'LINE_BREAK') return
  const read = example.options.param === undefined ? exactly : String
  assert.deepEqual(objects.items, lines.map(read), 'the objects differ')
  assert.equal(objects.error?.offset, error?.offset)
}

async function run(codec, example) {
  const random = new Random(example.seed)
  const input = inputOf(example)
  const job = await jobOf(codec.command, example)
  const outcome = await throughFilter(codec.command, job, atOnce(input))
  const chunked = await throughFilter(codec.command, job, inParts(random, input))
  assertSame(outcome, chunked, example, 'the chunking matters')

  const stream = streamFor(codec, example)
  const parts = randomParts(random, input)
  if (stream) {
    const { items, error } = await throughStream(stream, parts)
    const streamed = { output: items.map(spell).join(''), error }
    assertSame(withoutReason(outcome), withoutReason(streamed), example, 'the stream differs')
  }
  const givesRows = ['parse', 'extract'].includes(example.command) && !example.settings.to
  if (givesRows) await checkObjects(codec, example, parts, outcome)
  return outcome
}

const target = (kind: Kind) => ({
  needs: 'command',
  generate: (random) => randomExample(random, kind),
  run,
  judge,
})

const EDITORS = ['encode', 'decode', 'decode', 'show']

export const lines = target({ commands: EDITORS, format: 'lines' })
export const csv = target({ commands: EDITORS, format: 'csv' })
export const tsv = target({ commands: EDITORS, format: 'tsv' })
export const log = target({ commands: ['decode', 'show'], format: 'log' })
export const logfmt = target({ commands: EDITORS, format: 'logfmt' })
export const json = target({ commands: EDITORS, format: 'json' })
export const parse = target({ commands: ['parse'] })
export const extract = target({ commands: ['extract'] })
export const urlsInText = target({ commands: [...EDITORS, 'parse', 'extract', 'extract'], urls: true })
export const jsonToForms = target({ commands: ['stringify'] })
export const longRecords = { ...target({ isLong: true }), casesPerRound: 1 }

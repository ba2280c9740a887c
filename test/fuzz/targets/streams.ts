import assert from 'node:assert/strict'
import { Readable } from 'node:stream'
import { argument, owned, spell, utf8 } from '../bytes.ts'
import { asInput, randomOptions, randomParts, randomText } from '../inputs.ts'
import { describeError, describeFault } from '../outcome.ts'
import { bytePieces, Fault, join } from '../reference.ts'

/** Other calls use the engine between one chunk and the next. */
export function* interrupted(chunks, dirty) {
  for (const [index, chunk] of chunks.entries()) {
    if (index < 4) dirty()
    yield argument(chunk)
  }
}

/** What a stream gives, and the error that then ends it. */
export async function drain(stream) {
  const items = []
  try {
    for await (const item of stream) items.push(item)
    return { items }
  } catch (error) {
    return { items, error: describeError(error) }
  }
}

/** A stream's bytes, with the offset of each. They end early at a lone surrogate that is not replaced. */
function concatenate(chunks, replaces) {
  const runs = []
  for (const chunk of chunks.filter(({ bytes }) => bytes !== '')) {
    if (chunk.text !== undefined && runs.at(-1)?.text !== undefined) runs.at(-1).text += chunk.text
    else runs.push({ ...chunk })
  }
  let bytes = ''
  let offset = 0
  const offsets = []
  for (const run of runs) {
    for (const character of run.text ?? run.bytes) {
      if (!character.isWellFormed() && !replaces)
        return { bytes, offsets, lone: new Fault('LONE_SURROGATE', offset) }
      for (const byte of run.text ? utf8(character) : character) {
        bytes += byte
        offsets.push(offset)
      }
      offset += character.length
    }
  }
  return { bytes, offsets }
}

function judge({ decodes, chunks, options = {} }, outcome) {
  const { bytes, offsets, lone } = concatenate(chunks, options.invalid === 'replace' || options.display)
  const pieces = bytePieces(bytes, decodes, options)
  const bad = pieces.find((piece) => piece.fault)
  const fault = bad ? new Fault(bad.fault, offsets[bad.at]) : lone
  const output = join(bad ? pieces.slice(0, pieces.indexOf(bad)) : pieces)
  assert.deepEqual(outcome, { output, error: fault && describeFault(fault) })
}

function generate(random) {
  const decodes = random.chance(0.6)
  const chunks = random.list(1, random.pick([1, 1, 3]), () => {
    const asBytes = random.chance(0.5)
    return randomParts(random, randomText(random, asBytes, decodes)).map((part) => asInput(part, asBytes))
  })
  return {
    decodes,
    chunks: chunks.flat(),
    options: randomOptions(random, decodes, decodes ? ['lines', 'binary'] : ['lines']),
  }
}

const streams = (open, read) => ({
  casesPerRound: 2,
  generate,
  async run(codec, { decodes, chunks, options }, dirty) {
    const { items, error } = await drain(open(codec, interrupted(chunks, dirty), decodes, options))
    return { output: items.map(read).join(''), error }
  },
  judge,
})

export const webStreams = streams(
  (codec, chunks, decodes, options) =>
    ReadableStream.from(chunks).pipeThrough(new codec[decodes ? 'DecodeStream' : 'EncodeStream'](options)),
  owned,
)

export const nodeStreams = {
  needs: 'createEncodeStream',
  ...streams(
    (codec, chunks, decodes, options) =>
      Readable.from(chunks).pipe(codec[decodes ? 'createDecodeStream' : 'createEncodeStream'](options)),
    // Node joins waiting chunks in its own pool.
    spell,
  ),
}

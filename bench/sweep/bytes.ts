// Bytes, columns and streams, beside a string and the built-in.
import { Readable, Transform, Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import * as codec from 'percent-codec'
import { createDecodeStream, createEncodeStream } from 'percent-codec/node'
import type { Contest } from './contest.ts'
import { inGroups, piecesAs } from './strings.ts'

type Chunk = string | Uint8Array

const DIRECTIONS = [
  { name: 'encode', Name: 'Encode', builtIn: encodeURIComponent, options: { set: 'component' } },
  { name: 'decode', Name: 'Decode', builtIn: decodeURIComponent, prepare: encodeURIComponent },
] as const

const target = Buffer.alloc(100_000)
const asText = (bytes: Uint8Array) => Buffer.from(bytes).toString()

function toColumn(rows: string[]) {
  const offsets = new Int32Array(rows.length + 1)
  for (let i = 0; i < rows.length; i++) offsets[i + 1] = offsets[i] + Buffer.byteLength(rows[i])
  return { values: Buffer.from(rows.join('')), offsets, length: rows.length }
}

export const BYTES = DIRECTIONS.flatMap(({ name, builtIn, options, prepare }): Contest[] => {
  const [toBytes, into, toRows] = [codec[`${name}Bytes`], codec[`${name}Into`], codec[`${name}Column`]]
  const peer = 'The built-in'
  const shared = {
    peer,
    unit: 'characters',
    sizes: [4, 16, 32, 64, 128, 256, 1024, 4096],
    inputs: (text, size) => piecesAs(prepare)(text, size).map((piece) => Buffer.from(piece)),
  }
  return [
    {
      ...shared,
      call: `\`${name}Bytes\``,
      ours: (bytes: Buffer) => toBytes(bytes, options),
      theirs: (bytes: Buffer) => Buffer.from(builtIn(bytes.toString())),
      canonical: asText,
    },
    {
      ...shared,
      call: `\`${name}Into\``,
      ours: (bytes: Buffer) => into(bytes, target, options).written,
      theirs: (bytes: Buffer) => target.write(builtIn(bytes.toString())),
      canonical: (written: number) => target.toString('utf8', 0, written),
    },
    {
      call: `\`${name}Column\`, rows of 24`,
      peer,
      unit: 'rows',
      sizes: [1, 3, 10, 100],
      inputs: (text, size) => inGroups(piecesAs(prepare)(text, 24), size).map(toColumn),
      ours: (column) => toRows(column, options),
      theirs({ values, offsets, length }) {
        const rows: string[] = []
        for (let i = 0; i < length; i++)
          rows.push(builtIn(values.toString('utf8', offsets[i], offsets[i + 1])))
        return toColumn(rows)
      },
      canonical: ({ values, offsets }) => [asText(values), offsets],
    },
  ]
})

async function throughNode(chunks: Chunk[], stream: Transform): Promise<Uint8Array[]> {
  const output: Uint8Array[] = []
  const collect = new Writable({ write: (chunk, _, done) => done(void output.push(chunk)) })
  await pipeline(Readable.from(chunks), stream, collect)
  return output
}

async function throughWeb(chunks: Chunk[], stream: ReadableWritablePair): Promise<Uint8Array[]> {
  const output: Uint8Array[] = []
  for await (const chunk of ReadableStream.from(chunks).pipeThrough(stream)) output.push(chunk)
  return output
}

export const STREAMS = DIRECTIONS.flatMap(({ name, Name, builtIn, options, prepare }) =>
  ['string', 'Buffer'].flatMap((kind): Contest<Chunk[]>[] => {
    const createStream = name === 'encode' ? createEncodeStream : createDecodeStream
    const WebStream = codec[`${Name}Stream`]
    const encoder = new TextEncoder()
    const shared = {
      unit: 'characters',
      sizes: [16, 40, 80, 200, 1000],
      floor: 0.9,
      inputs: (text, size) => [
        piecesAs(prepare)(text, size).map((line) => (kind === 'string' ? line : Buffer.from(line))),
      ],
      canonical: (output: Uint8Array[]) => Buffer.concat(output).toString(),
    }
    const transform = (chunk: Chunk, _, done) => done(null, builtIn(chunk.toString()))
    const transformWeb = (chunk: Chunk, controller) =>
      controller.enqueue(encoder.encode(builtIn(chunk.toString())))
    return [
      {
        ...shared,
        call: `\`create${Name}Stream\`, ${kind}s`,
        peer: 'The built-in',
        ours: (chunks) => throughNode(chunks, createStream(options)),
        theirs: (chunks) => throughNode(chunks, new Transform({ decodeStrings: false, transform })),
      },
      {
        ...shared,
        call: `\`${Name}Stream\`, ${kind}s`,
        peer: 'The built-in',
        ours: (chunks) => throughWeb(chunks, new WebStream(options)),
        theirs: (chunks) => throughWeb(chunks, new TransformStream({ transform: transformWeb })),
      },
    ]
  }),
)

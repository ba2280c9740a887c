// Malformed input, the first call of a process, and growth with size.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { decode, decodeInto, encode, encodeInto } from 'percent-codec'
import { makeText, ownCopy } from './inputs.ts'
import { median, megabytesPerSecond, pass, race, times } from './measure.ts'
import { aimAt, table } from './report.ts'

const OPTIONS = { set: 'component' } as const

/** Encoded French of exactly this many bytes. */
function encodedText(size: number): string {
  const unit = encodeURIComponent(makeText('french', Math.min(size >> 4, 100_000)))
  return ownCopy(unit.repeat(Math.floor(size / unit.length)).padEnd(size, 'a'))
}

const MALFORMED: Record<string, (size: number) => string> = {
  'a stray `%` in every 10 KB': (size) => `${encodedText(9998)}%-`.repeat(size / 10_000),
  '`%E9` in every 10 KB': (size) => `${encodedText(9996)}%E9-`.repeat(size / 10_000),
  '`%E9` in every 1,000 bytes': (size) => `${encodedText(996)}%E9-`.repeat(size / 1000),
  'nothing but `%`': (size) => `${'%'.repeat(size - 3)}%20`,
  'nothing but `%E0`': (size) => '%E0'.repeat(size / 3),
}

export async function malformedTable(): Promise<string> {
  const rows: string[][] = []
  for (const [name, make] of Object.entries(MALFORMED)) {
    const [input, sound] = [ownCopy(make(1e6)), encodedText(1e6)]
    const [inputBytes, soundBytes, target] = [Buffer.from(input), Buffer.from(sound), Buffer.alloc(3e6)]
    assert.throws(() => decode(input))
    const options = { invalid: 'keep', binary: false } as const
    const time = await race({
      sound: pass([sound], (text) => decode(text)),
      keep: pass([input], (text) => decode(text, { invalid: 'keep' })),
      soundBytes: () => decodeInto(soundBytes, target, options),
      keepBytes: () => decodeInto(inputBytes, target, options),
    })
    if (name.endsWith('10 KB')) aimAt(`decode with ${name}, against sound text`, time.sound / time.keep, 0.67)
    rows.push([name, times(time.keep / time.sound), times(time.keepBytes / time.soundBytes)])
  }
  return table(['1 MB with', '`decode`', '`decodeInto`, `binary: false`'], rows)
}

export async function growthTable(): Promise<string> {
  const rows: string[][] = []
  for (const size of [1e3, 1e4, 1e5, 1e6, 1e7, 1e8]) {
    const encoded = encodedText(size)
    const plain = decodeURIComponent(encoded)
    assert.ok(encode(plain, OPTIONS) === encoded && decode(encoded) === plain)
    const [encodedBytes, plainBytes, target] = [
      Buffer.from(encoded),
      Buffer.from(plain),
      Buffer.alloc(size * 3),
    ]
    const copies = Array(Math.ceil(1e5 / size)).fill(0)
    const time = await race({
      encodeInto: pass(copies, () => encodeInto(plainBytes, target, OPTIONS)),
      encode: pass(copies, () => encode(plain, OPTIONS)),
      encodeURIComponent: pass(copies, () => encodeURIComponent(plain)),
      decodeInto: pass(copies, () => decodeInto(encodedBytes, target)),
      decode: pass(copies, () => decode(encoded)),
      decodeURIComponent: pass(copies, () => decodeURIComponent(encoded)),
      copy: pass(copies, () => target.set(encodedBytes)),
    })
    const rates = Object.values(time).map((each) => megabytesPerSecond(size * copies.length, each))
    rows.push([size < 1e6 ? `${size / 1e3} KB` : `${size / 1e6} MB`, ...rates])
  }
  const calls = [
    '`encodeInto`',
    '`encode`',
    'Built-in',
    '`decodeInto`',
    '`decode`',
    'Built-in',
    'Memory copy',
  ]
  return table(['Encoded size; MB/s of it', ...calls], rows)
}

/** Each step's time in a new process. */
const firstCalls = (entry: string) => `
  const marks = [performance.now()]
  const { encode } = await import('${entry}')
  for (const length of [0, 10, 1000, 1000]) {
    if (length) encode('é '.repeat(length / 2))
    marks.push(performance.now())
  }
  console.log(JSON.stringify(marks.slice(1).map((mark, i) => mark - marks[i])))`

export async function firstCallTable(): Promise<string> {
  const rows = ['percent-codec', 'percent-codec/pure'].map((entry) => {
    const runs = Array.from({ length: 11 }, () =>
      JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', firstCalls(entry)]).toString()),
    )
    return [`\`${entry}\``, ...[0, 1, 2, 3].map((step) => median(runs.map((run) => run[step])).toFixed(2))]
  })
  return table(
    ['Milliseconds', 'Import', 'First call, 10 characters', 'First call, 1,000', 'Second call, 1,000'],
    rows,
  )
}

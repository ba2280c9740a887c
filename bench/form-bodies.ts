// Request bodies for the form benchmarks. Their values differ from body to body.
import { type Kind, makeText, pieces, type Sample, seeded } from './inputs.ts'

export type Pairs = [name: string, value: string][]

const random = seeded(7)
const word = (length: number) => Array.from({ length }, () => String.fromCharCode(0x61 + random(26))).join('')
const many = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index))

const VALUES = [
  () => `${word(6)} ${word(9)} ${word(7)} ${word(8)}`,
  () => `${word(9)}@${word(8)}.example`,
  () => `${random(1e6)}`,
  () => word(32),
  () => makeText('french', 28, random),
  () => `https://${word(6)}.example/${word(8)}`,
]

const names = (count: number) => many(count, () => `${word(3 + random(5))}_${word(3 + random(5))}`)
const fill = (fieldNames: string[]): Pairs => fieldNames.map((name, i) => [name, VALUES[i % VALUES.length]()])

function sameNames(bodies: number, fields: number): Pairs[] {
  const fixed = names(fields)
  return many(bodies, () => fill(fixed))
}

/** Forms of one text whose encoding is about `bytes` long, cut from a real file where there is one. */
function texts(samples: Sample[], file: string, kind: Kind, bytes: number): Pairs[] {
  const text = samples.find(({ name }) => name === file)?.text ?? makeText(kind, 300_000)
  const length = Math.round((bytes * text.length) / new URLSearchParams({ text }).toString().length)
  return many(30, () => {
    const start = random(text.length - length)
    return [['text', text.slice(start, start + length)]]
  })
}

/** Forms whose values are all 24 characters of French. */
function french(samples: Sample[], fields: number): Pairs[] {
  const text = samples.find(({ name }) => name === 'text-fr.txt')?.text ?? makeText('french', 300_000)
  const values = pieces(text, 24, 200 * fields)
  return many(values.length / fields, (form) =>
    many(fields, (i) => [`field_${i}`, values[form * fields + i]]),
  )
}

interface Shape {
  name: string
  /** For parsing, and for writing. */
  target: number
  writingTarget?: number
  forms: Pairs[]
}

export function flatShapes(samples: Sample[]): Shape[] {
  const optional = names(32)
  const login = (): Pairs => [
    ['email', `${word(7)}@example.com`],
    ['password', word(10)],
    ['remember', `${random(2)}`],
  ]
  return [
    { name: '3 fields, 60 B', target: 2.5, forms: many(2000, login) },
    { name: '24 fields, 1 KB', target: 4, forms: sameNames(300, 24) },
    {
      name: '24 of 32 optional fields',
      target: 0,
      forms: many(1000, () => fill(optional.filter(() => random(4) > 0))),
    },
    { name: '500 fields', target: 3.5, forms: sameNames(20, 500) },
    { name: '24 fields, names never repeat', target: 1.5, forms: many(5000, () => fill(names(24))) },
    { name: '10 KB of French', target: 7, forms: texts(samples, 'text-fr.txt', 'french', 10_000) },
    { name: '50 KB of Chinese', target: 5, forms: texts(samples, 'text-zh.txt', 'chinese', 50_000) },
    { name: '8 fields of French', target: 0, writingTarget: 2, forms: french(samples, 8) },
    { name: '24 fields of French', target: 0, writingTarget: 2.5, forms: french(samples, 24) },
  ]
}

/** Bodies with bracketed names: real ones where there are some. */
export function nestedBodies(samples: Sample[]): string[] {
  const real = samples.find(({ name }) => name.startsWith('form-bodies'))
  if (real) return real.text.split('\n').filter(Boolean)
  return many(200, (i) =>
    [
      `customer=${word(18)}`,
      `items[0][plan]=${word(8)}`,
      `items[0][quantity]=${random(10)}`,
      `ship[to][city]=${word(9)}`,
    ]
      .slice(0, 1 + (i % 4))
      .join('&'),
  )
}

const COLUMNS = names(18)

/** What a data table asks its server: 18 columns, three levels, 4 KB. */
export function tableQueries(count: number): Pairs[] {
  const flag = () => `${random(4) > 0}`
  const column = (name: string, i: number): Pairs => [
    [`columns[${i}][data]`, name],
    [`columns[${i}][name]`, ''],
    [`columns[${i}][searchable]`, flag()],
    [`columns[${i}][orderable]`, flag()],
    [`columns[${i}][search][value]`, random(3) ? '' : word(6)],
    [`columns[${i}][search][regex]`, flag()],
  ]
  return many(count, (draw) => [
    ['draw', `${draw}`],
    ...COLUMNS.flatMap(column),
    ['order[0][column]', `${random(18)}`],
    ['order[0][dir]', random(2) ? 'asc' : 'desc'],
    ['start', `${random(100) * 25}`],
    ['length', '25'],
    ['search[value]', word(8)],
    ['search[regex]', 'false'],
  ])
}

/** The same names, with the letters and digits of each value drawn anew. Escapes stay. */
export function withNewValues(body: string): string {
  const redraw = (old: string) => (old.length > 1 ? old : /\d/.test(old) ? `${random(10)}` : word(1))
  return body.replace(/=[^&]*/g, (value) => value.replace(/%..|[a-z\d]/gi, redraw))
}

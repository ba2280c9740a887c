// The CSV and JSON editors. A file is written from a model, so its right output is known without parsing it.
// Once damaged it has no model, but must still give the same outcome however it is chunked.
import assert from 'node:assert/strict'
import { utf8, view } from '../bytes.ts'
import { randomOptions, randomParts, Writer } from '../inputs.ts'
import { attempt } from '../outcome.ts'
import { Random } from '../random.ts'
import { decode, encode } from '../reference.ts'

const DAMAGE = [...'"",;\t\r\n\\ {}[]:=%\0\xff\xc3', '', '\\u', '\\ud83d', '\xef\xbb\xbf']

function damaged(bytes, random) {
  const at = random.between(0, bytes.length)
  const result = bytes.slice(0, at) + random.pick(DAMAGE) + bytes.slice(at + random.between(0, 2))
  return random.chance(0.6) ? damaged(result, random) : result
}

/** `write(example, convert)` gives the file's lines, with `convert` applied to each chosen value. */
const editor = (generate, write) => ({
  needs: 'editFields',
  casesPerRound: 4,

  generate(random) {
    const decodes = random.chance(0.6)
    const writer = new Writer(random, false, decodes)
    const flaws = random.pick([0, 0, 0.1])
    const value = () => {
      if (random.chance(0.001)) return writer.filler(random.between(1000, 70_000))
      return writer.text(random.between(0, 10), Number(random.chance(flaws))).toWellFormed()
    }
    const example = {
      decodes,
      options: randomOptions(random, decodes) ?? {},
      start: random.pick(['', '', '\ufeff']),
      lineEnd: random.pick(['\n', '\r\n']),
      endsInBreak: random.chance(0.7),
      isDamaged: random.chance(0.3),
      seed: random.between(0, 2 ** 30),
      ...generate(random, value),
    }
    // At the start of a file, U+FEFF is data only after a byte order mark.
    return write(example, (text) => text)[0]?.startsWith('\ufeff') ? { ...example, start: '\ufeff' } : example
  },

  run(codec, example) {
    const { decodes, options, settings, isDamaged, seed } = example
    const random = new Random(seed)
    const sound = fileOf(
      example,
      write(example, (text) => text),
    )
    const bytes = isDamaged ? damaged(sound, random) : sound
    const formulas = isDamaged ? undefined : 'allow'
    const edit = (parts) =>
      codec.editFields({ ...settings, formulas, conversion: { decodes, options } }, parts.map(view))
    const outcome = edit([bytes])
    assert.deepEqual(edit(randomParts(random, bytes)), outcome, 'the chunking matters')
    return outcome
  },

  judge(example, { output, line }) {
    if (example.isDamaged) return
    const convert = (text) => (example.decodes ? decode : encode)(text, example.options)
    const firstRows = (count) => ({ ...example, rows: example.rows.slice(0, count), endsInBreak: true })
    const bad = example.rows.findIndex((_, row) => attempt(() => write(firstRows(row + 1), convert)).error)
    const good = bad < 0 ? example : firstRows(bad)
    assert.deepEqual(
      { output, failed: line > 0 },
      { output: fileOf(good, write(good, convert)), failed: bad >= 0 },
    )
  },
})

function fileOf({ start, lineEnd, endsInBreak }, lines) {
  return utf8(start + (endsInBreak ? [...lines, ''] : lines).join(lineEnd))
}

export const csv = editor(
  (random, value) => {
    const [width, separator] = [random.between(2, 4), random.pick(',;\t|')]
    const index = random.between(0, width - 1)
    const header = ['id', 'when', 'note'].slice(0, width - 1).toSpliced(index, 0, 'Link')
    const byName = random.chance(0.6)
    const cell = () => ({
      text: value() + random.pick(['', '', '', separator, '"', '\n']),
      quoted: random.chance(0.2),
    })
    return {
      settings: byName ? { column: random.pick(['Link', 'link']) } : { column: `${index + 1}`, separator },
      header: byName ? [header.join(separator)] : [],
      separator,
      index,
      // A table whose rows all lack the column is refused.
      rows: random.list(0, 8, (row) =>
        row > 0 && random.chance(0.1) ? [] : random.list(width, width, cell),
      ),
    }
  },
  ({ header, rows, separator, index }, convert) => {
    const needsQuotes = (text) => [...`"\r\n${separator}`].some((special) => text.includes(special))
    const writeCell = ({ text, quoted }, column) => {
      const result = column === index ? convert(text) : text
      return quoted || needsQuotes(text) || needsQuotes(result) ? `"${result.replaceAll('"', '""')}"` : result
    }
    return [...header, ...rows.map((cells) => cells.map(writeCell).join(separator))]
  },
)

const SCALARS = ['null', 'true', 'false', '-0', '1.50', '1E+2', '12345678901234567890']
const KEYS = ['url', 'url', 'a', 'a', 'a.url', 'URL', 'ur', 'urls', '']

function randomNode(random, value, depth) {
  if (depth === 3 || (depth > 0 && random.chance(0.4))) {
    const isArray = random.chance(0.15)
    const members = random.list(0, 4, () => ({
      key: isArray ? undefined : { text: random.pick(KEYS), escaped: random.chance(0.1) },
      node: randomNode(random, value, depth - 1),
    }))
    return { isArray, members, space: random.pick(['', '', ' ', '\t ']) }
  }
  return random.chance(0.2)
    ? { scalar: random.pick(SCALARS) }
    : { text: value(), escaped: random.chance(0.2) }
}

function writeString({ text, escaped }) {
  const escapeUnit = (unit) =>
    unit === '/' ? '\\/' : `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  return escaped ? `"${text.replace(/./gs, escapeUnit)}"` : JSON.stringify(text)
}

/** `path` is what is left of the field's name. A value that stays the same keeps its spelling. */
function writeNode(node, path, convert) {
  if (node.scalar) return node.scalar
  if (!node.members) {
    const result = path === '' ? convert(node.text) : node.text
    return writeString(result === node.text ? node : { text: result })
  }
  const members = node.members.map(({ key, node: child }) => {
    const rest = key && path?.startsWith(`${key.text}.`) ? path.slice(key.text.length + 1) : undefined
    return (key ? `${writeString(key)}${node.space}:` : '') + node.space + writeNode(child, rest, convert)
  })
  const inside = members.join(`${node.space},`) + node.space
  return node.isArray ? `[${inside}]` : `{${inside}}`
}

export const json = editor(
  (random, value) => ({
    settings: { field: random.pick(['url', 'url', 'a.url']) },
    rows: random.list(0, 5, () => (random.chance(0.1) ? { scalar: ' ' } : randomNode(random, value, 3))),
  }),
  ({ rows, settings }, convert) => rows.map((node) => writeNode(node, `${settings.field}.`, convert)),
)

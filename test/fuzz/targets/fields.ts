// The fields of records. A file is written from a model, so its right output is known without parsing it.
// Once damaged it has no model, but must still give the same outcome however it is chunked.
import assert from 'node:assert/strict'
import { utf8, view } from '../bytes.ts'
import { randomOptions, randomParts, Writer } from '../inputs.ts'
import { attempt } from '../outcome.ts'
import { Random } from '../random.ts'
import { decode, encode, Fault, policy } from '../reference.ts'

const DAMAGE = [...'"",;\t\r\n\\ {}[]:=%\0\xff\xc3', '', '\\u', '\\ud83d', '\xef\xbb\xbf']

const unchanged = (text) => text

function damaged(bytes, random) {
  const at = random.between(0, bytes.length)
  const result = bytes.slice(0, at) + random.pick(DAMAGE) + bytes.slice(at + random.between(0, 2))
  return random.chance(0.6) ? damaged(result, random) : result
}

/** The output, with one character for each byte, and the error that ended it. */
async function throughStream(stream, parts) {
  let output = ''
  for (const part of parts) stream.write(view(part))
  try {
    for await (const bytes of stream.end()) output += bytes.toString('latin1')
    return { output }
  } catch (error) {
    if (error.line === undefined) throw error
    return { output, line: error.line, message: error.message }
  }
}

/** `write(example, convert)` gives the file's lines, with `convert` applied to each chosen value. */
const editor = (generate, write, decodingChance = 0.6) => ({
  needs: 'createDecodeStream',
  casesPerRound: 4,

  generate(random) {
    const decodes = random.chance(decodingChance)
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
    return write(example, unchanged)[0]?.startsWith('\ufeff') ? { ...example, start: '\ufeff' } : example
  },

  async run(codec, example) {
    const { decodes, options, settings, isDamaged, seed } = example
    const random = new Random(seed)
    const sound = fileOf(example, write(example, unchanged))
    const bytes = isDamaged ? damaged(sound, random) : sound
    const allowFormulas = decodes && !isDamaged && (settings.csv ?? settings.tsv) ? true : undefined
    const create = decodes ? codec.createDecodeStream : codec.createEncodeStream
    const edit = (parts) =>
      throughStream(
        create({
          ...options,
          ...settings,
          allowFormulas,
          allowMissing: (settings.log ?? settings.json) && true,
        }),
        parts,
      )
    const outcome = await edit([bytes])
    assert.deepEqual(await edit(randomParts(random, bytes)), outcome, 'the chunking matters')
    return outcome
  },

  judge(example, { output, line, message }) {
    if (example.isDamaged || (example.isDoubtful && output === '' && message?.includes('headerRow'))) return
    const convert = (text) =>
      (example.decodes ? decodeField : encode)(text, example.options, example.settings)
    const firstRows = (count) => ({ ...example, rows: example.rows.slice(0, count), endsInBreak: true })
    const bad = example.rows.findIndex((_, row) => attempt(() => write(firstRows(row + 1), convert)).error)
    const good = bad < 0 ? example : firstRows(bad)
    assert.deepEqual(
      { output, failed: line > 0 },
      { output: fileOf(good, write(good, convert)), failed: bad >= 0 },
    )
  },
})

function decodeField(text, options, { tsv, log }) {
  if (!(tsv ?? log)) return decode(text, options)
  // An escaped tab or line break is a fault or stays, so it parts the value.
  const parts = text.split(/(%0[9ad])/i)
  const isKept = (part) => (options.keep ?? '').includes(decodeURIComponent(part))
  return parts
    .map((part, i) => {
      if (i & 1 && policy(options) === 'throw' && !isKept(part)) throw new Fault('LINE_BREAK', 0)
      return i & 1 ? part : decode(part, options)
    })
    .join('')
}

function fileOf({ start, lineEnd, endsInBreak }, lines) {
  return utf8(start + (endsInBreak ? [...lines, ''] : lines).join(lineEnd))
}

const NAMES = ['Link', 'id', 'when', 'note']
const TITLES = [[], [], ['Link'], ['My report'], ['Link', '']]

/** Headers have empty cells and titles above them, and values below may equal their names. */
function randomTable(random, format, separator, text) {
  const width = random.between(3, 4)
  const columns = [...new Set(random.list(1, 3, () => random.between(0, width - 1)))]
  const names = NAMES.slice(0, width).map((name, i) =>
    columns.includes(i) || random.chance(0.7) ? name : '',
  )
  const byName = random.chance(0.6)
  const title = random.pick(TITLES)
  const fields = columns.map((i) => (byName ? random.pick([names[i], names[i].toUpperCase()]) : i + 1))
  const cell = () => ({ text: random.chance(0.1) ? random.pick(NAMES) : text(), quoted: random.chance(0.2) })
  // A table whose rows all lack the column is refused.
  const rows = random.list(0, 8, (row) =>
    row > 0 && random.chance(0.1) ? [] : random.list(width, width, cell),
  )
  const hasTitle = title.length > 0 && (fields.length > 1 || columns[0] > 0 || title[0] !== 'Link')
  return {
    settings: {
      [format]: fields,
      separator: format === 'csv' && (!byName || names.filter(Boolean).length < 2) ? separator : undefined,
    },
    header: byName ? [...(hasTitle ? [title] : []), names].map((cells) => cells.join(separator)) : [],
    // It could be a title or a note such as `Link,My report`, or a row below could be the header.
    isDoubtful:
      (names[0] !== '' && names.slice(2).join('') === '') ||
      rows.flat().some(({ text }) => NAMES.includes(text)),
    separator,
    columns,
    rows,
  }
}

export const csv = editor(
  (random, value) => {
    const separator = random.pick(',;\t|')
    const text = () => value() + random.pick(['', '', '', separator, '"', '\n'])
    // On tabs, a cell with both a tab and a line break is refused.
    return randomTable(
      random,
      'csv',
      separator,
      separator === '\t' ? () => text().replaceAll('\t', '') : text,
    )
  },
  ({ header, rows, separator, columns }, convert) => {
    const needsQuotes = (text) => [...`"\r\n${separator}`].some((special) => text.includes(special))
    const writeCell = ({ text, quoted }, column) => {
      const result = columns.includes(column) ? convert(text) : text
      return quoted || needsQuotes(text) || needsQuotes(result) ? `"${result.replaceAll('"', '""')}"` : result
    }
    return [...header, ...rows.map((cells) => cells.map(writeCell).join(separator))]
  },
)

export const tsv = editor(
  (random, value) =>
    randomTable(random, 'tsv', '\t', () => random.pick(['', '', '"']) + value().replace(/[\t\r\n]/g, '')),
  ({ header, rows, columns }, convert) => [
    ...header,
    ...rows.map((cells) =>
      cells.map(({ text }, i) => (columns.includes(i) ? convert(text) : text)).join('\t'),
    ),
  ],
)

export const log = editor(
  (random, value) => {
    const kind = random.pick(['combined', 'spaces', 'tabs'])
    const names =
      kind === 'combined'
        ? ['1', '2', 'request', '4', '5', 'Referrer', 'agent']
        : ['a', 'b', 'c', '4', 'e', 'f', 'g']
    const columns = [...new Set(random.some([0, 2, 3, 5, 6], 3))]
    const text = (column) => {
      if (column === 1) return kind === 'combined' ? '[1 Jan]' : '-'
      if (kind === 'combined' && (column === 3 || column === 4)) return '200'
      const quoted = kind === 'combined' && column !== 0
      const plain = `x${value().replace(/[\t\r\n"\\]/g, '')}`
      return quoted ? `"${plain}"` : kind === 'tabs' ? plain : plain.replaceAll(' ', '')
    }
    return {
      settings: { log: columns.map((column) => names[column]) },
      header: kind === 'combined' ? [] : ['#Fields: z', `#Fields: ${names.join(' ')}`],
      gap: kind === 'tabs' ? '\t' : random.pick([' ', '   ']),
      columns,
      rows: random.list(0, 6, () => (random.chance(0.1) ? [] : random.list(3, 7, text))),
    }
  },
  ({ header, rows, gap, columns }, convert) => {
    function writeField(text, column) {
      if (!columns.includes(column)) return text
      if (gap === '\t') return convert(text)
      const quoted = text[0] === '"'
      const result = convert(quoted ? text.slice(1, -1) : text).replace(/["\\]/g, '\\$&')
      return quoted || result.includes(' ') ? `"${result}"` : result
    }
    return [...header, ...rows.map((fields) => fields.map(writeField).join(gap))]
  },
  1,
)

const SCALARS = ['null', 'true', 'false', '-0', '1.50', '1E+2', '12345678901234567890']
const KEYS = ['url', 'url', 'a', 'a', 'a.url', 'URL', 'ur', 'urls', '']

function randomNode(random, value, depth) {
  if (depth === 3 || (depth > 0 && random.chance(0.4))) {
    const isArray = random.chance(0.3)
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

/** `paths` are what is left of the fields' names. A value that stays the same keeps its spelling. */
function writeNode(node, paths, convert) {
  if (node.scalar) return node.scalar
  if (!node.members) {
    const result = paths.includes('') ? convert(node.text) : node.text
    return writeString(result === node.text ? node : { text: result })
  }
  if (convert !== unchanged && paths.length > 0 && paths.every((path) => path === ''))
    throw new Fault('UNKNOWN_FIELD', 0)
  const members = node.members.map(({ key, node: child }, index) => {
    const steps = key ? [`${key.text}.`] : [`${index}.`, '*.']
    const rest = paths.flatMap((path) =>
      steps.flatMap((step) => (path.startsWith(step) ? path.slice(step.length) : [])),
    )
    return (key ? `${writeString(key)}${node.space}:` : '') + node.space + writeNode(child, rest, convert)
  })
  const inside = members.join(`${node.space},`) + node.space
  return node.isArray ? `[${inside}]` : `{${inside}}`
}

export const json = editor(
  (random, value) => ({
    settings: { json: random.some(['url', 'url', 'a.url', 'a.*', 'a.0.url', '*.url', 'url.1'], 3) },
    rows: random.list(0, 5, () => (random.chance(0.1) ? { scalar: ' ' } : randomNode(random, value, 3))),
  }),
  ({ rows, settings }, convert) =>
    rows.map((node) =>
      writeNode(
        node,
        settings.json.map((path) => `${path}.`),
        convert,
      ),
    ),
)

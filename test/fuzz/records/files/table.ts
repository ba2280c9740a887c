import { type Makers, rowsOf } from './makers.ts'

const COLUMNS = ['Link', 'id', 'when', 'path']
/** Quotes that enclose no cell, or only just do. */
const ODD_CELLS = [
  '"x" y',
  '"a,b"x',
  'x"',
  'a"x"',
  '"x',
  '""x',
  '"""x"""',
  '  "x"  ',
  '"a\nb"x',
  '"a,\rx"',
  '""',
]

function table(makers: Makers, separator: string, write) {
  const { random, value } = makers
  const width = random.between(2, 4)
  const header = COLUMNS.slice(0, width)
  const title = random.pick([[], [], ['My report']])
  const byName = random.chance(0.6)
  const first = header.map(() => 'x')
  const cells = () =>
    random.list(random.chance(0.8) ? width : 0, random.chance(0.9) ? width : 6, () => write(value()))
  return {
    names: header.map((name, i) => (byName ? random.pick([name, name.toUpperCase()]) : `${i + 1}`)),
    everything: ['*'],
    settings: { separator, headerRow: byName ? title.length + 1 : undefined },
    head: [...(byName ? [...title, header.join(separator)] : []), first.join(separator)],
    rows: rowsOf(makers, () =>
      (random.chance(0.05) ? random.list(1, 3, () => random.pick(['', ' '])) : cells()).join(separator),
    ),
    endings: ['\n', '\r\n', '\r'],
  }
}

export function csv(makers: Makers) {
  const { random } = makers
  const separator = random.pick(',,,;\t|:')
  const quoting = random.pick([0, 0.2, 1])
  const oddness = random.pick([0, 0, 0.15])
  const space = () => (random.chance(0.05) ? ' ' : '')
  return table(makers, separator, (text) => {
    if (random.chance(oddness))
      return random
        .pick(ODD_CELLS)
        .replaceAll(',', separator)
        .replace('x', () => text)
    const needsQuotes = /^ *"|[\r\n]/.test(text) || text.includes(separator)
    return needsQuotes || random.chance(quoting)
      ? `${space()}"${text.replaceAll('"', '""')}"${space()}`
      : text
  })
}

export function tsv(makers: Makers) {
  const separator = makers.random.pick('\t\t\t|,;')
  return table(makers, separator, (text) => text.replaceAll(separator, '').replace(/[\r\n]/g, ''))
}

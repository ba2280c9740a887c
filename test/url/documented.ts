import { readFileSync } from 'node:fs'

/** The rows of a table in docs/equivalents.md, as lists of cells without their Markdown. */
export function documentedRows(heading) {
  const page = readFileSync(new URL('../../docs/equivalents.md', import.meta.url), 'utf8')
  const section = page.split(/^## /m).find((text) => text.startsWith(`${heading}\n`)) ?? ''
  const rows = section.match(/^\|.*/gm)?.slice(2)
  if (!rows?.length) throw new Error(`docs/equivalents.md has no table under "${heading}"`)
  const plain = (cell) =>
    cell
      .trim()
      .replace(/^`(.*)`$/, '$1')
      .replaceAll('\\|', '|')
  return rows.map((row) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map(plain),
  )
}

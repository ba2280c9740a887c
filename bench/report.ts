import { readFileSync, writeFileSync } from 'node:fs'
import { times } from './measure.ts'

const PAGE = new URL('../docs/performance.md', import.meta.url)

export function table(header: string[], rows: string[][]): string {
  const rule = header.map((_, column) => (column === 0 ? '---' : '---:'))
  return [header, rule, ...rows]
    .map((cells) => `| ${header.map((_, i) => cells[i] ?? '').join(' | ')} |`)
    .join('\n')
}

/** Gives a ratio as a table has it. Its target is for those who tune, so that goes to the console alone. */
export function aimAt(name: string, ratio: number, target?: number): string {
  if (target)
    detail(`${name}: ${times(ratio)}, for a target of ${target}x${ratio < target ? ': MISSED' : ''}`)
  return times(ratio)
}

/** The lowest and the highest of some ratios. */
export const range = (ratios: number[]) =>
  [...new Set([Math.min(...ratios), Math.max(...ratios)].map(times))].join(' to ')

/** Prints a figure that only those who tune look up, and that the page leaves out. */
export const detail = (text: string) => console.error(text)

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->` in the performance page, if that has them. */
export function saveSection(name: string, markdown: string): void {
  const page = readFileSync(PAGE, 'utf8')
  const start = page.indexOf(`<!-- ${name} -->`)
  const end = page.indexOf(`<!-- /${name} -->`)
  if (start < 0) return
  writeFileSync(PAGE, `${page.slice(0, start)}<!-- ${name} -->\n${markdown.trim()}\n${page.slice(end)}`)
}

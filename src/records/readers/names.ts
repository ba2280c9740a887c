// Fields by their names and numbers.

const MAX_LISTED = 40
/** No record has this many fields, and the kernels can still count to it. */
const LAST_COLUMN = 2 ** 30

/** Names are the same whatever their letter case, Unicode form or surrounding space. */
export function fold(name: string): string {
  if (!/[^ -~]/.test(name)) return name.trim().toLowerCase()
  return name.normalize('NFKC').trim().toUpperCase().toLowerCase()
}

/** The places of a name among others. Exact matches win. */
export function placesOf(name: string, names: readonly string[]): number[] {
  const folded = fold(name)
  const exact: number[] = []
  const alike: number[] = []
  for (let place = 0; place < names.length; place++) {
    if (names[place].trim() === name) exact.push(place)
    else if (exact.length === 0 && fold(names[place]) === folded) alike.push(place)
  }
  return exact.length > 0 ? exact : alike
}

/** The column that a field's number stands for, from 0. */
export function columnOf(field: string): number | undefined {
  return /^[1-9]\d*$/.test(field) ? Math.min(Number(field) - 1, LAST_COLUMN) : undefined
}

/** Cells or names, for a message. */
export function list(cells: readonly string[]): string {
  const names = cells
    .slice(0, MAX_LISTED)
    .map((cell) => JSON.stringify(cell.length > 80 ? `${cell.slice(0, 80)}…` : cell))
  return names.join(', ') + (cells.length > MAX_LISTED ? ` and ${cells.length - MAX_LISTED} more` : '')
}

// Under `empty: 'omit'`, an empty field of a row such as `a[][n]` must still start or fill its row. Otherwise the next
// row's `n` would join this one. So it goes into the tree as a blank, which is taken out at the end.
import type { Step } from './steps.ts'

export const BLANK = ''

export function isInRow(steps: readonly Step[]): boolean {
  return steps.slice(1, -1).includes('')
}

type Container = Record<string, unknown> | unknown[]

/** The objects of a form inherit nothing, unlike its files. */
const isContainer = (item: unknown): item is Container =>
  Array.isArray(item) || Object.getPrototypeOf(item) === null

const isBlank = (item: unknown) => item === BLANK || (isContainer(item) && Object.keys(item).length === 0)

/** Also takes out the objects and lists that held nothing else. It does not recurse, since depth may be unlimited. */
export function removeBlanks(form: Container): void {
  const containers = [form]
  for (const container of containers) {
    for (const item of Object.values(container)) if (isContainer(item)) containers.push(item)
  }
  for (const container of containers.reverse()) {
    if (Array.isArray(container)) {
      let length = 0
      for (const item of container) if (!isBlank(item)) container[length++] = item
      container.length = length
    } else {
      for (const key of Object.keys(container)) if (isBlank(container[key])) delete container[key]
    }
  }
}

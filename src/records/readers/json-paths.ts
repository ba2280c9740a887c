// Paths such as `Records.*.s3.key`, as one automaton. A dot steps into an object or a list, or is part of a key.
// A last step `**` stands for all that lies below.
import { Buffer } from 'node:buffer'

/** All that the paths have in common at one place in a record. */
interface PathNode {
  /** The fields that end here. */
  fields: number[]
  /** By a key's bytes, read as Latin-1. */
  keys: Map<string, PathNode>
  items: Map<number, PathNode>
  /** For an item that `items` lacks. */
  anyItem?: PathNode
  /** For a key that `keys` lacks. */
  anyKey?: PathNode
}

/** A field, and the steps that it has left. */
export type Rest = [field: number, steps: string[]]

/** The automaton, as assembly/portable/formats/json-paths.ts reads it. */
export function compilePaths(paths: readonly Rest[]): number[] {
  const known = new Map<string, PathNode>()

  function nodeFor(rests: Rest[]): PathNode {
    const id = rests.map(([field, steps]) => `${field}:${steps.length}`).join()
    const node: PathNode = known.get(id) ?? { fields: [], keys: new Map(), items: new Map() }
    if (known.has(id)) return node
    known.set(id, node)

    const takesAll = ([, steps]: Rest) => steps.length === 1 && steps[0] === '**'
    const after = (count: (steps: string[]) => number) =>
      rests.flatMap(([field, steps]): Rest[] => {
        if (takesAll([field, steps])) return [[field, steps]]
        return count(steps) > 0 ? [[field, steps.slice(count(steps))]] : []
      })
    if (rests.some(takesAll)) node.anyKey = node.anyItem = nodeFor(rests.filter(takesAll))
    for (const [field, steps] of rests) {
      if (steps.length === 0 || takesAll([field, steps])) node.fields.push(field)
      if (takesAll([field, steps])) continue
      for (let count = 1; count <= steps.length; count++) {
        const key = steps.slice(0, count).join('.')
        node.keys.set(
          key,
          nodeFor(
            after((other) => (other.length >= count && other.slice(0, count).join('.') === key ? count : 0)),
          ),
        )
      }
      const [step] = steps
      if (step === '*') node.anyItem = nodeFor(after(([other]) => Number(other === '*')))
      else if (/^(?:0|[1-9]\d{0,8})$/.test(step))
        node.items.set(Number(step), nodeFor(after(([other]) => Number(other === step || other === '*'))))
    }
    return node
  }

  const inBytes = (step: string) => Buffer.from(step).toString('latin1')
  return serialize(nodeFor(paths.map(([field, steps]) => [field, steps.map(inBytes)])))
}

function serialize(root: PathNode): number[] {
  const words = [0]
  const places = new Map<PathNode, number>()

  function write(node: PathNode | undefined): number {
    const known = node ? places.get(node) : 0
    if (!node || known !== undefined) return known as number
    const place = words.length
    const edges = [...node.keys, ...node.items]
    places.set(node, place)
    words.push(0, 0, 0, edges.length, ...new Array(edges.length * 3).fill(0))
    if (node.fields.length > 0) {
      words[place] = words.length
      words.push(...node.fields, -1)
    }
    words[place + 1] = write(node.anyItem)
    words[place + 2] = write(node.anyKey)
    for (const [i, [label, child]] of edges.entries()) {
      const edge = place + 4 + i * 3
      words[edge] = typeof label === 'number' ? ~label : label.length
      words[edge + 1] = write(child)
      words[edge + 2] = words.length
      const key = Buffer.from(`${label}\0\0\0`, 'latin1')
      for (let at = 0; at + 4 <= key.length; at += 4) words.push(key.readInt32LE(at))
    }
    return place
  }

  write(root)
  return words
}

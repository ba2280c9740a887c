// The TypeScript engine's twin of assembly/twins/host.ts.
import { isUtf8 as isUtf8Array } from 'node:buffer'
import { bytes } from './memory.ts'

/** What the record kernels ask of the runtime. Those that give a number give the end of their output, or FAILED. */
export interface Imports {
  /** Makes the memory reach `count` bytes past `out`, or throws. */
  growMemory(out: number, count: number): void
  /** Encodes or decodes a value by the rule with this index, in the job's legacy charset. */
  convertInCharset(from: number, to: number, out: number, rule: number): number
  /** Replaces a JSON list of alternating names and values with the JSON of the nested object that they make. */
  nestPairs(out: number, end: number, formStart: number, formEnd: number): number
  /** Takes a log's comment, which may be a `#Fields` line. */
  readDirective(from: number, to: number): number
}

export let growMemory: Imports['growMemory']
export let convertInCharset: Imports['convertInCharset']
export let nestPairs: Imports['nestPairs']
export let readDirective: Imports['readDirective']

export function useImports(imports: Imports): void {
  ;({ growMemory, convertInCharset, nestPairs, readDirective } = imports)
}

export const isUtf8 = (from: number, to: number): boolean => isUtf8Array(bytes.subarray(from, to))

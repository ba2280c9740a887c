// The TypeScript engine's twin of assembly/twins/callbacks.ts.

/** What the kernels ask of JavaScript. Those that give a number give the end of their output, or FAILED. */
export interface Callbacks {
  /** Makes the memory reach `count` bytes past `out`, or throws. */
  growMemory(out: number, count: number): void
  /** Encodes or decodes a value by the rule with this index, in the job's legacy charset. */
  convertInCharset(from: number, to: number, out: number, rule: number): number
  /** Replaces a text with what the caller's function makes of it, or gives UNCHANGED. */
  changeText(from: number, to: number): number
  /** Whether a double holds every digit of a number. */
  fitsDouble(from: number, to: number): boolean
  /** Replaces a JSON list of names with the template of the nested object that they make: see actions/nested.ts. */
  nestNames(out: number, end: number, formStart: number, formEnd: number): number
  /** Takes a log's comment, which may be a `#Fields` line. */
  readDirective(from: number, to: number): number
}

export let growMemory: Callbacks['growMemory']
export let convertInCharset: Callbacks['convertInCharset']
export let changeText: Callbacks['changeText']
export let fitsDouble: Callbacks['fitsDouble']
export let nestNames: Callbacks['nestNames']
export let readDirective: Callbacks['readDirective']

export function useCallbacks(callbacks: Callbacks): void {
  ;({ growMemory, convertInCharset, changeText, fitsDouble, nestNames, readDirective } = callbacks)
}

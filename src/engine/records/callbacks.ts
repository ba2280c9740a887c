// Answers the calls of the record kernels: addresses become text for a service, and its result is written back.
import type { Buffer } from 'node:buffer'
import { FAILED, Fault } from '../../../assembly/portable/bytes/faults.ts'
import { Kernel } from '../../../assembly/portable/bytes/layout.ts'
import { SPARE_ROOM } from '../../../assembly/portable/bytes/output.ts'
import { UNCHANGED } from '../../../assembly/portable/values/splice.ts'
import type { Callbacks } from '../plain/callbacks.ts'
import type { Rule } from '../rule.ts'
import type { Choice } from './program.ts'

/** What the kernels leave to JavaScript. A number in place of a result is the offset of a fault in what was given. */
export interface Services {
  convertInCharset(text: string, rule: Rule): string | number
  /** Takes UTF-8 that may hold half a surrogate pair. Gives nothing if the text stays as it is. */
  changeText(bytes: Buffer, from: number, to: number): string | number | undefined
  fitsDouble(number: string): boolean
  /**
   * Takes a JSON list of names, and gives the template of their tree. `form` gives what they came from.
   * Only ASCII shapes the tree, so both strings hold UTF-8 as a character for each byte, which saves transcoding.
   */
  nestNames(json: string, form: () => Uint8Array): string | number
  /** Gives a new choice if the comment is a directive that changes it. */
  readDirective(comment: string): Choice | undefined | number
}

/** The kernel that is calling. */
interface Caller {
  /** All its memory, which is another Buffer after `grow`. */
  bytes(): Buffer
  grow(size: number): void
  /** Makes it the current one again, since a service may have used another. */
  enter(): void
  choose(choice: Choice): void
}

export function callbacksFor(services: Services, rules: readonly Rule[], kernel: Caller): Callbacks {
  const text = (from: number, to: number) => kernel.bytes().toString('utf8', from, to)
  const growMemory = (out: number, count: number) => {
    if (out + count + SPARE_ROOM > kernel.bytes().length) kernel.grow(out + count + SPARE_ROOM)
  }
  /** Writes a service's result at `out`, or notes its fault. */
  const answer = (result: string | number, out: number, from: number, encoding: BufferEncoding = 'utf8') => {
    kernel.enter()
    if (typeof result === 'number') {
      new Int32Array(kernel.bytes().buffer).set([Fault.InCallback, from + result], Kernel.Fault >> 2)
      return FAILED
    }
    growMemory(out, result.length * 3)
    return out + kernel.bytes().write(result, out, encoding)
  }
  return {
    growMemory,
    convertInCharset: (from, to, out, rule) =>
      answer(services.convertInCharset(text(from, to), rules[rule]), out, from),
    changeText: (from, to) => {
      const result = services.changeText(kernel.bytes(), from, to)
      kernel.enter()
      return result === undefined ? UNCHANGED : answer(result, from, from)
    },
    fitsDouble: (from, to) => services.fitsDouble(text(from, to)),
    nestNames: (out, end, from, to) =>
      answer(
        services.nestNames(kernel.bytes().toString('latin1', out, end), () =>
          kernel.bytes().subarray(from, to),
        ),
        out,
        from,
        'latin1',
      ),
    readDirective: (from, to) => {
      const choice = services.readDirective(text(from, to))
      if (typeof choice === 'number') return answer(choice, 0, from)
      if (choice) kernel.choose(choice)
      return 0
    },
  }
}

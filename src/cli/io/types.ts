import type { Filter } from '../../records/filter.ts'

/** What input is fed to: a filter, or something in front of one. */
export type Sink = Pick<Filter, 'write' | 'pause' | 'end' | 'space' | 'reread'>

/** Gives a promise if the output needs time before it takes more. */
export type Ready = () => Promise<unknown> | undefined

/** Where bytes come from. */
export interface Input {
  name: string
  /** Its length as stored, when that is known. */
  size?: number
  /** The output is to take its place. */
  isReplaced?: boolean
  /** Writes all of it. `onRead` counts the bytes as stored. */
  feed(sink: Sink, onRead: (count: number) => void, ready: Ready): Promise<void>
}

/** Where bytes go. Writing blocks, so a slow reader slows the whole run and nothing piles up. */
export interface Output {
  write(bytes: Uint8Array): void
  /** Where writing cannot block: gives a promise if it needs time before it takes more. */
  ready?(): Promise<unknown> | undefined
  /** Called when all went well. */
  commit?(): void | Promise<void>
}

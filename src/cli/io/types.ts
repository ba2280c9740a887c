import type { OpenFile, Path } from './open-file.ts'
import type { Packing } from './packing.ts'

/** What input is fed to: a filter, or something in front of one. */
export interface Sink {
  /** Memory to read the next chunk into. */
  space(): Buffer
  write(chunk: Uint8Array): void
  /** Input has stopped coming for now. */
  pause(): void
  /** Converts the rest of an uncompressed file on several threads. The caller then makes no more writes. */
  spread?(file: OpenFile, from: number, onRead: (count: number) => void, ready: Ready): Promise<void>
}

/** Gives a promise if the output needs time before it takes more. */
export type Ready = () => Promise<unknown> | undefined

/** What any thread needs in order to read a file. */
export interface StoredFile {
  path: Path
  /** Only a regular file has one. */
  size: number | undefined
  /** Compressed data is then known by its first bytes too. */
  isText: boolean
  mayBeLink: boolean
}

/** Where bytes come from. */
export interface Input {
  name: string
  /** Its length as stored, when that is known. */
  size?: number
  /** For a regular file that has a name. */
  stored?: StoredFile
  /** The output is to take its place. */
  isReplaced?: boolean
  /** How it is compressed. That is known once it is being read, or from the start if it is replaced. */
  packing?: Packing
  /** Writes the whole input to the sink. `onRead` is told the number of bytes read, before any unpacking. */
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

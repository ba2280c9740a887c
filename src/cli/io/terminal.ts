import { fstatSync } from 'node:fs'
import { getSystemErrorMap } from 'node:util'

/** Controls other than NUL, tab and line ends. */
const CONTROLS = /(?![\0\t\n]|\r\n|\r$)\p{Cc}/gu

/** Escapes whatever would drive a terminal. */
export function printable(text: string): string {
  return text.replace(CONTROLS, encodeURIComponent)
}

/** `process[stream]` is read only for a device, since creating that stream is slow and makes a pipe non-blocking. */
export function isTerminal(stream: 'stdout' | 'stderr'): boolean {
  return fstatSync(stream === 'stdout' ? 1 : 2).isCharacterDevice() && process[stream].isTTY === true
}

/** The system's words for an error, without its code and call. */
export function describe(error: unknown): string {
  const { errno = 0, syscall, message } = error as NodeJS.ErrnoException
  return (syscall && getSystemErrorMap().get(errno)?.[1]) || message
}

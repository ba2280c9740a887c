import { printable } from './terminal.ts'

const INTERVAL_MS = 100
/** A pager such as `less` reads less than this before it waits, so progress is never drawn over its screen. */
const MIN_BYTES = 4_000_000
const ERASE_LINE = '\x1b[K'

/** One line on the terminal, redrawn as a long run goes on and erased at its end. */
export class Progress {
  private readonly started = Date.now()
  private due = this.started + INTERVAL_MS
  private read = 0
  private drawn = false

  /** `total` is NaN when the size of an input is not known. */
  constructor(private readonly total: number) {}

  advance(name: string, count: number): void {
    this.read += count
    const now = Date.now()
    if (now < this.due || this.read < MIN_BYTES) return
    this.due = now + INTERVAL_MS
    const { read, total } = this
    const rate = read / ((now - this.started) / 1000)
    const amount =
      read <= total
        ? `${Math.floor((read / total) * 100)}% of ${megabytes(total)}, ${Math.ceil((total - read) / rate)} s left`
        : megabytes(read)
    // Wrapping is off while the line is drawn, or a long name would leave rows behind.
    const line = `${amount}, ${megabytes(rate)}/s  ${printable(name.replace(/\s/g, ' '))}`
    process.stderr.write(`\x1b[?7l${line}${ERASE_LINE}\x1b[?7h\r`)
    this.drawn = true
  }

  erase(): void {
    if (this.drawn) process.stderr.write(ERASE_LINE)
  }
}

function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`
}

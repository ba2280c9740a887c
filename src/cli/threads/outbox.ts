// A worker's output, on its way to the main thread. When its room is full the worker waits, so memory does not grow.
import { asBuffer } from '../../records/buffer.ts'
import { Count, type Outcome, type Port, type Report, type Shared, type Span, type Task } from './types.ts'

export class Outbox {
  /** The report that is being made. */
  report: Report = { pieces: [], read: 0 }
  private written = 0
  private sent = 0
  /** The parts of the room that hold output, in order, each with the number of its report. */
  private taken: (Span & { report: number })[] = []

  constructor(
    private readonly port: Port<Report, Task>,
    private readonly shared: Shared,
  ) {}

  write(bytes: Uint8Array): void {
    const { room } = this.shared
    const span = this.take(Math.min(bytes.length, room.length))
    if (bytes.length > room.length) this.report.pieces.push(new Uint8Array(bytes))
    else {
      // Into shared memory, `set` and `copy` may go a byte at a time. `fill` is a plain copy, and seven times as fast.
      asBuffer(room).fill(bytes, span.from, span.to)
      const last = this.report.pieces.at(-1)
      if (last && 'to' in last && last.to === span.from) last.to = span.to
      else this.report.pieces.push(span)
    }
    this.written += bytes.length
    if (this.written >= this.shared.reportSize) this.send()
  }

  countRead(count: number): void {
    this.report.read += count
    if (this.report.read >= this.shared.reportSize) this.send()
  }

  send(outcome?: Outcome): void {
    this.port.postMessage({ ...this.report, outcome })
    this.report = { pieces: [], read: 0 }
    this.written = 0
    this.sent++
  }

  /** Takes the first gap that is long enough. Room that is never needed then takes no real memory. */
  private take(length: number): Span {
    const { room, counts } = this.shared
    for (;;) {
      const released = Atomics.load(counts, Count.Released)
      const taken = this.taken.filter(({ report }) => report >= released)
      let index = 0
      let from = 0
      while (index < taken.length && taken[index].from < from + length) from = taken[index++].to
      const to = from + length
      if (to <= room.length) {
        if (taken[index - 1]?.report === this.sent) taken[index - 1].to = to
        else taken.splice(index, 0, { from, to, report: this.sent })
        this.taken = taken
        return { from, to }
      }
      if (this.written > 0) this.send()
      Atomics.wait(counts, Count.Released, released)
    }
  }
}

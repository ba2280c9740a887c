// A worker thread, as the main thread sees it.
import { InputError } from '../errors.ts'
import { Count, claim, type Port, type Report, type Shared, type Task } from './types.ts'

/** A task that has been sent to a worker. Loans are settled in the order in which they were made. */
export interface Loan {
  /** Returns false if the worker has begun. So one that is slow to start, or never does, holds nothing up. */
  takeBack(): boolean
  /**
   * The next report. The output of the one before is then of no more use.
   *
   * @throws {InputError} if the worker has died
   */
  next(): Promise<Report & { output: Uint8Array[] }>
  /** Any further reports are discarded. */
  close(): void
}

export class Thread {
  private lent = 0
  /** The reports that have not been released. The first may be in use. */
  private readonly reports: Report[] = []
  /** How many tasks have been closed before their last report. */
  private unwanted = 0
  private death: InputError | undefined
  private wake = () => {}

  constructor(
    private readonly port: Port<Task, Report>,
    private readonly shared: Shared,
  ) {
    port.on('message', (report) => {
      this.reports.push(report)
      this.discard()
      this.wake()
    })
  }

  lend(task: Task): Loan {
    const { reports, shared } = this
    const number = this.lent++
    let isOver = false
    let isInUse = false
    const release = () => {
      if (isInUse) this.release()
      isInUse = false
    }
    this.port.postMessage(task)
    return {
      takeBack() {
        isOver = claim(shared, number)
        return isOver
      },
      next: async () => {
        release()
        while (reports.length === 0) {
          if (this.death) throw this.death
          await new Promise<void>((resolve) => {
            this.wake = resolve
          })
        }
        const [report] = reports
        isInUse = true
        isOver = report.outcome !== undefined
        const output = report.pieces.map((piece) =>
          'from' in piece ? shared.room.subarray(piece.from, piece.to) : piece,
        )
        return { ...report, output }
      },
      close: () => {
        release()
        if (!isOver) this.unwanted++
        this.discard()
      },
    }
  }

  die(cause: string): void {
    this.death ??= new InputError(`A worker thread has failed (${cause}); use --threads 1 to do without`)
    this.wake()
  }

  private discard(): void {
    while (this.unwanted > 0 && this.reports.length > 0) {
      if (this.reports[0].outcome) this.unwanted--
      this.release()
    }
  }

  private release(): void {
    this.reports.shift()
    Atomics.add(this.shared.counts, Count.Released, 1)
    Atomics.notify(this.shared.counts, Count.Released)
  }
}

import { LF } from '../../engine/ascii.ts'
import { asBuffer } from '../../records/buffer.ts'
import { Stop } from '../../records/errors.ts'
import type { Consumer } from '../../records/filter.ts'
import type { Job } from '../../records/job.ts'
import { planFor } from '../../records/plan.ts'
import { list } from '../../records/readers/names.ts'
import type { Row } from '../../records/readers/table/sample.ts'
import type { Place } from '../../records/writers/writer.ts'
import type { Output } from './types.ts'

/** Makes one output of the results of several inputs. */
export class Joiner {
  private started = false
  private midLine = false
  private first: { header: Row; name: string } | undefined

  /** With `lacksValue`, it watches for the first value, and then clears that. */
  constructor(
    private readonly output: Output,
    private readonly job: Job,
    public lacksValue: boolean,
  ) {}

  /** The place of the next of several inputs. Being first matters only if something may precede the records. */
  get place(): Place {
    const { heading, rewrites } = planFor(this.job, 'only').writer
    return !this.started && (heading || rewrites) ? 'first' : 'later'
  }

  /** Takes the next input's results. Its first line does not run into the last line before it. */
  next(): Consumer {
    let needsBreak = this.midLine && !this.job.options.null
    return (bytes) => {
      if (bytes.length === 0) return
      if (needsBreak) this.output.write(Uint8Array.of(LF))
      this.output.write(bytes)
      needsBreak = false
      this.lacksValue &&= this.isBlank(bytes)
      this.started = true
      this.midLine = bytes[bytes.length - 1] !== LF
    }
  }

  /** Whether the output has this very header. */
  has(header: Row): boolean {
    const known = this.first?.header
    return known?.separator === header.separator && firstDifference(known, header) < 0
  }

  /**
   * Whether an earlier table has brought this header already.
   *
   * @throws {Stop} if it has brought another
   */
  repeats(header: Row, name: string): boolean {
    const { first } = this
    this.first ??= { header, name }
    if (!first) return false
    if (this.has(header)) return true
    const column = firstDifference(first.header, header)
    const shown = (row: Row) =>
      list(column < 0 ? [String.fromCharCode(row.separator)] : row.cells.slice(column, column + 1)) ||
      'missing'
    const what = column < 0 ? 'The separator' : `Column ${column + 1}`
    const difference = `${what} is ${shown(header)} here, and ${shown(first.header)} in ${first.name}`
    throw new Stop(
      'UNKNOWN_FIELD',
      `The headers differ. ${difference}; convert each file by itself`,
      header.start,
    )
  }

  private isBlank(bytes: Uint8Array): boolean {
    const { heading, blankRow } = planFor(this.job, 'only').writer
    if (heading && !this.started) return true
    return blankRow !== undefined && asBuffer(bytes).toString().replaceAll(blankRow, '') === ''
  }
}

function firstDifference({ cells: one }: Row, { cells: other }: Row): number {
  return (one.length > other.length ? one : other).findIndex((_, i) => one[i] !== other[i])
}

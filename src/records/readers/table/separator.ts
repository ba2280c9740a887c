// When columns are chosen by number, the separator is the one that splits the most rows. If another is just as likely,
// the run stops.
import { TAB } from '../../../engine/ascii.ts'
import { SEPARATOR, Stop } from '../../errors.ts'
import { list } from '../names.ts'
import { NO_SEPARATOR } from '../reader.ts'
import { isPadded, type Row, type SampleRow } from './sample.ts'

/** `readings` holds the rows as split by each separator. `last` is the highest column chosen, which some row has. */
export function findSeparator(readings: readonly (readonly SampleRow[])[], last: number): number {
  const [best, ...others] = readings
    .map((all) => {
      const split = all.filter(({ width }) => width > Math.max(last, 1))
      // Text is full of commas, but seldom has a tab in every row.
      const weight = all[0]?.separator === TAB ? 2 : Number(!split.every(isPadded))
      return { all, split, weight }
    })
    .sort((a, b) => b.split.length - a.split.length || b.weight - a.weight)
  const first = best.split.at(0)
  if (!first) return NO_SEPARATOR

  if (last === 0 && best.split.length * 2 < best.all.length) {
    // A few separators here and there are text in a table of one column. A run of them is a table below its titles.
    if (best.split.length * 2 < best.all.length - best.all.indexOf(first)) return NO_SEPARATOR
    throw ambiguousSeparator([first, { ...first.kept(), separator: NO_SEPARATOR }])
  }
  const mayBeNote = first.width === 2 || isPadded(first)
  const lastSplit = (best.split.at(-1) as SampleRow).start
  const lastRead = (best.all.at(-1) as SampleRow).start
  for (const { split, weight } of others) {
    const isClose = split.length * 2 > best.split.length && weight >= best.weight
    if (isClose && (split.length === best.split.length || mayBeNote))
      throw ambiguousSeparator([first, split[0]])
    // The lines within a quoted cell pass for rows under any other separator.
    const outside = best.split.filter(
      ({ start }) => !split.some((row) => row.start < start && start < row.end),
    )
    if (outside.length < best.split.length && outside.length <= split.length)
      throw ambiguousSeparator([first, split[0]])
    const below = split.find(({ start }) => start > lastSplit && start <= lastRead)
    if (below) throw ambiguousSeparator([first, below])
  }
  return first.separator
}

export function ambiguousSeparator(rows: Row[]): Stop {
  const readings = rows.map(({ separator, cells }) =>
    separator === NO_SEPARATOR
      ? 'the rows above have one column'
      : `${JSON.stringify(String.fromCharCode(separator))} gives ${list(cells)}`,
  )
  const reason = 'The separator is ambiguous'
  return new Stop(
    'UNKNOWN_FIELD',
    reason,
    rows[0].start,
    [SEPARATOR],
    `${reason}: ${readings.join(', and ')}`,
  )
}

// encodeAll and decodeAll beside a map over the built-ins.
import assert from 'node:assert/strict'
import * as codec from 'percent-codec'
import { DIRECTIONS, inputFor } from './codec.ts'
import { pieces, type Sample } from './inputs.ts'
import { geometricMean, race, sink, times } from './measure.ts'
import { aimAt, table } from './report.ts'

const OPTIONS = { set: 'component' } as const

function flattening(convert: () => string[]): () => void {
  return () => {
    for (const result of convert()) sink.last = result.charCodeAt(0)
  }
}

export async function arrayTable(samples: Sample[]): Promise<string> {
  const rows: string[][] = []
  for (const size of [16, 64]) {
    const row = [`Rows of ${size}`]
    for (const direction of DIRECTIONS) {
      const ratios: number[] = []
      for (const { text } of samples) {
        const inputs = pieces(text, size, 10_000).map((piece) => inputFor(direction, piece))
        const builtIn = globalThis[`${direction}URIComponent`]
        const mapped = () => inputs.map((input) => builtIn(input))
        const all = () => codec[`${direction}All`](inputs, OPTIONS)
        assert.deepEqual(all(), mapped())
        const time = await race({ mapped: flattening(mapped), all: flattening(all) })
        ratios.push(time.mapped / time.all)
      }
      row.push(
        `**${aimAt(`${direction}All, ${size}`, geometricMean(ratios), 3)}**`,
        times(Math.min(...ratios)),
      )
    }
    rows.push(row)
  }
  return table(['Array', '`encodeAll`', 'Worst file', '`decodeAll`', 'Worst file'], rows)
}

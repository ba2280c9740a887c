import { type CodecResult, speedUp } from './codec.ts'
import { times } from './measure.ts'

const LEFT = 170
const WIDTH = 500
const TOP = 64
const BAR = 16
const GROUP = 2 * BAR + 16
const COLOURS = { encode: '#1f6fb2', decode: '#c2610a' }

/** An SVG bar chart of the Wasm engine's speed, in multiples of the built-ins'. */
export function chart(results: CodecResult[]): string {
  const scale = WIDTH / Math.max(...results.map(({ timings }) => speedUp(timings, 'wasm')))
  const bottom = TOP + (results.length / 2) * GROUP - 8
  const bars = results.flatMap(({ call, direction, timings }, i) => {
    const ratio = speedUp(timings, 'wasm')
    const y = TOP + (i >> 1) * GROUP + (i & 1) * (BAR + 2)
    const width = Math.round(ratio * scale)
    return [
      i & 1
        ? []
        : `<text x="${LEFT - 10}" y="${y + BAR + 5}" text-anchor="end">${call.name.replaceAll('`', '')}</text>`,
      `<rect x="${LEFT}" y="${y}" width="${width}" height="${BAR}" fill="${COLOURS[direction]}"/>`,
      `<text x="${LEFT + width + 6}" y="${y + 13}">${times(ratio)} ${direction}</text>`,
    ].flat()
  })
  const builtIn = Math.round(LEFT + scale)
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 ${bottom + 16}" font-family="sans-serif" font-size="13" fill="#222">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    '<text x="16" y="26" font-size="15" font-weight="bold">Speed against encodeURIComponent and decodeURIComponent</text>',
    ...bars,
    `<path d="M${builtIn} ${TOP - 8}V${bottom}" stroke="#222" stroke-dasharray="3 3"/>`,
    `<text x="${builtIn}" y="${TOP - 13}" text-anchor="middle">built-in</text>`,
    '</svg>\n',
  ].join('\n')
}

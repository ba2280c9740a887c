import { Bench } from 'tinybench'

export const timing = { milliseconds: 60, rounds: 3 }

/**
 * The median time of one call to each contender, in nanoseconds. The contenders take turns over
 * several rounds, so that a drift in the machine's speed falls on all of them.
 */
export async function race<Name extends string>(
  contenders: Record<Name, () => unknown>,
  milliseconds = timing.milliseconds,
): Promise<Record<Name, number>> {
  const medians: Record<string, number[]> = {}
  for (let round = 0; round < timing.rounds; round++) {
    const time = milliseconds / timing.rounds
    const bench = new Bench({ time, iterations: 3, warmupTime: time / 2, warmupIterations: 1, throws: true })
    for (const [name, run] of Object.entries<() => unknown>(contenders)) {
      bench.add(name, run, { async: run.constructor.name === 'AsyncFunction' })
    }
    for (const { name, result } of await bench.run()) {
      if (result.state !== 'completed') throw new Error(`${name} did not complete`)
      medians[name] = [...(medians[name] ?? []), result.latency.p50 * 1e6]
    }
  }
  return Object.fromEntries(Object.entries(medians).map(([name, times]) => [name, median(times)])) as Record<
    Name,
    number
  >
}

/** Results are stored here, so that no call can be optimised away. */
export const sink: { last: unknown } = { last: undefined }

/** One pass of `convert` over the inputs. Reading a character makes the runtime flatten a result that is a rope. */
export function pass<Input>(inputs: Input[], convert: (input: Input) => unknown): () => void {
  return () => {
    for (const input of inputs) {
      const result = convert(input)
      sink.last = typeof result === 'string' ? result.charCodeAt(result.length >> 1) : result
    }
  }
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length)
}

export const times = (ratio: number) => `${ratio.toFixed(ratio < 1.995 ? 2 : 1)}x`

export const megabytesPerSecond = (bytes: number, nanoseconds: number) =>
  Math.round((bytes / nanoseconds) * 1000).toLocaleString('en')

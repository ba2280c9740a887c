// Spreads work over threads, of which the main thread is one. The work comes in turns: whole files, or blocks of one.
//
// A worker does its turn ahead of time, so it must assume what the turns before will have left. The main thread checks
// that when the turn comes, and does the turn itself if the assumption was wrong. So the output and the errors are the
// same as with one thread.
import type { Loan, Thread } from './thread.ts'
import type { Task } from './types.ts'

export interface Turn {
  /** About how much work it is. */
  weight: number
  /** Gives nothing if too little is known yet to lend it. */
  task(): Task | undefined
  /** Uses a worker's results if its assumptions held. Returns false, having used none, if they did not. */
  accept(loan: Loan): Promise<boolean>
  /** Does it on the main thread. */
  convert(): Promise<void>
}

/**
 * Plans `depth` turns ahead for each thread. The main thread cannot work ahead, so a turn is lent only if the worker
 * with the least work would be halfway through it when it comes.
 */
export async function spread(turns: Iterator<Turn>, others: readonly Thread[], depth: number): Promise<void> {
  /** When each worker, and the main thread, will be done with what is planned. Time is counted in weights. */
  const loads = others.map(() => 0)
  let clock = 0
  const planned: [Turn, Loan | undefined][] = []

  function plan(): void {
    while (planned.length < (others.length + 1) * depth) {
      const { done, value: turn } = turns.next()
      if (done) return
      const worker = loads.indexOf(Math.min(...loads))
      const isLent = loads[worker] + turn.weight / 2 <= clock
      if (isLent) loads[worker] += turn.weight
      clock = isLent ? Math.max(clock, loads[worker]) : clock + turn.weight
      const task = isLent ? turn.task() : undefined
      planned.push([turn, task && others[worker].lend(task)])
    }
  }

  for (plan(); planned.length > 0; plan()) {
    const [turn, loan] = planned.shift() as (typeof planned)[0]
    const isAccepted = loan && !loan.takeBack() && (await turn.accept(loan))
    loan?.close()
    if (!isAccepted) await turn.convert()
  }
}

// How much of a run only the main thread can do. Its inverse is the most that any number of cores could gain.
import { runToFile } from './processes.ts'

/** With more threads, the main thread's part of the converting shrinks, and what it alone must do is left. */
const THREADS = 8

/** Linux gives a thread's time on the processor in nanoseconds. */
const PROBE = `
  import { readFileSync } from 'node:fs'
  import { isMainThread } from 'node:worker_threads'
  if (isMainThread) process.on('exit', () => {
    const { user, system } = process.cpuUsage()
    console.error(parseInt(readFileSync('/proc/thread-self/schedstat', 'latin1')) / 1e9, (user + system) / 1e6)
  })`

export function mainThreadShare([node, ...args]: string[], output: string): string {
  const probed = [node, '--import', `data:text/javascript,${encodeURIComponent(PROBE)}`, ...args]
  const secondsOn = (threads: number, to: string) =>
    runToFile([...probed, '--threads', `${threads}`], to)
      .stderr.split(' ')
      .map(Number)
  const share = (to: string) => `${Math.round((100 * secondsOn(THREADS, to)[0]) / secondsOn(1, to)[1])}%`
  return `${share('/dev/null')} on ${THREADS} threads, and ${share(output)} when it writes to a file`
}

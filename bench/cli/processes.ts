import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { closeSync, createReadStream, openSync, rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

export const local = (path: string) => fileURLToPath(new URL(path, import.meta.url))
export const CLI = local('../../dist/cli.js')

export function works([program, ...args]: string[]): boolean {
  return spawnSync(program, args, { stdio: 'ignore' }).status === 0
}

/** Runs a whole process with its standard output in a new file. */
export function runToFile([program, ...args]: string[], output: string): { seconds: number; stderr: string } {
  if (output !== '/dev/null') rmSync(output, { force: true })
  const fd = openSync(output, 'w')
  const started = performance.now()
  const { status, stderr } = spawnSync(program, args, { stdio: ['ignore', fd, 'pipe'], encoding: 'utf8' })
  const seconds = (performance.now() - started) / 1000
  closeSync(fd)
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${stderr}`)
  return { seconds, stderr }
}

/** A hash of the file, less every `ignored` character. */
export async function digest(path: string, ignored?: string): Promise<string> {
  const hash = createHash('sha1')
  for await (const text of createReadStream(path, 'latin1')) {
    hash.update(ignored ? text.replaceAll(ignored, '') : text, 'latin1')
  }
  return hash.digest('hex')
}

#!/usr/bin/env node
import { version } from '../../package.json'
import { hasRecordWasm } from '../engine/records/kernel.ts'
import { readArguments } from './arguments.ts'
import { InputError, UsageError } from './errors.ts'
import { CAN_CANCEL_READS } from './io/input.ts'
import { STDOUT, writeAll } from './io/output.ts'
import { describe, printable } from './io/terminal.ts'
import { run } from './run.ts'
import { AS_WORKER } from './threads/types.ts'
import { serve } from './threads/worker.ts'

async function main(args: string[]): Promise<void> {
  const request = await readArguments(args)
  if (request === 'version')
    return writeAll(
      STDOUT,
      Buffer.from(`percent-codec ${version} (${hasRecordWasm() ? 'wasm' : 'js'} engine)\n`),
    )
  if ('help' in request) return writeAll(STDOUT, Buffer.from(request.help))
  await run(request)
}

function report(message: string, status: number): void {
  process.exitCode = status
  console.error(printable(message))
}

function fail(error: NodeJS.ErrnoException & { kept?: string }): void {
  if (error instanceof InputError) report(error.message, 1)
  else if (error instanceof UsageError)
    report(`percent-codec: ${error.message}\nSee percent-codec --help.`, 2)
  // A reader such as `head` has had all that it wants. Windows calls that EOF.
  else if (['EPIPE', 'ECONNRESET', 'EOF'].includes(error.code ?? '')) process.exitCode = 0
  else if (error.kept)
    report(`percent-codec: Cannot write the output: ${describe(error)}; all of it is in ${error.kept}`, 1)
  else if (error.syscall) report(`percent-codec: Cannot write the output: ${describe(error)}`, 1)
  else throw error
  // A read that still waits would keep the process alive until the pipe's writer ends.
  if (!CAN_CANCEL_READS) process.exit()
}

const args = process.argv.slice(2)
if (args[0] === AS_WORKER) serve()
else main(args).catch(fail)

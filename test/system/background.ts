// The servers and browsers that the tests start, and their ports on loopback.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'

export const HOST = '127.0.0.1'

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST)
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

/** Gives a function that stops it. A program may be many processes, so it gets a group of its own. */
export async function launch(command: string, args: string[], home: string) {
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home }
  const child = spawn(command, args, { env, detached: true, stdio: 'ignore' })
  await once(child, 'spawn')
  const exited = once(child, 'exit')
  return async () => {
    process.kill(-child.pid, 'SIGTERM')
    await exited
  }
}

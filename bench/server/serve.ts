// Serves one app on loopback, in a process of its own, and tells the parent its port.
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { APPS } from './apps.ts'

/** Reads a character of each value, so that one which is still a rope is flattened. */
function answer(form: object, path: string): string {
  if (path === '/echo') return JSON.stringify(form)
  let sum = 0
  for (const value of Object.values(form)) sum += typeof value === 'string' ? value.charCodeAt(0) : 0
  return `${sum}`
}

const [name, parser] = process.argv.slice(2)
const server = createServer(await APPS[name](parser === 'ours', answer))
server.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port))
process.on('disconnect', () => process.exit())

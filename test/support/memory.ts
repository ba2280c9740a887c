import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

/** The heap that each of `count` results holds on to. */
export async function bytesHeld(count, make) {
  await make(0)
  collectGarbage()
  const before = process.memoryUsage().heapUsed
  const kept = []
  for (let i = 0; i < count; i++) kept.push(await make(i))
  collectGarbage()
  return (process.memoryUsage().heapUsed - before) / kept.length
}

// Usage: node lines.mjs encodeURIComponent|decodeURIComponent FILE
import { createReadStream, writeSync } from 'node:fs'

const convert = globalThis[process.argv[2]]
let rest = ''
for await (const chunk of createReadStream(process.argv[3], 'utf8')) {
  const lines = (rest + chunk).split('\n')
  rest = lines.pop()
  if (lines.length > 0) writeSync(1, `${lines.map((line) => convert(line)).join('\n')}\n`)
}
writeSync(1, convert(rest))

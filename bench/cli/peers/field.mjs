// Usage: node field.mjs FILE. Encodes the title of each line of JSON.
import { createReadStream, writeSync } from 'node:fs'

function edit(line) {
  const record = JSON.parse(line)
  record.title = encodeURIComponent(record.title)
  return `${JSON.stringify(record)}\n`
}

let rest = ''
for await (const chunk of createReadStream(process.argv[2], 'utf8')) {
  const lines = (rest + chunk).split('\n')
  rest = lines.pop()
  writeSync(1, lines.map(edit).join(''))
}

// Usage: node script.mjs JOB FILE. What a Node user would write for each job, a batch of lines at a time.
import { createReadStream, writeSync } from 'node:fs'

const JOBS = {
  encode: (line) => `${encodeURIComponent(line)}\n`,
  decode: (line) => `${decodeURIComponent(line)}\n`,

  title(line) {
    const record = JSON.parse(line)
    record.title = encodeURIComponent(record.title)
    return `${JSON.stringify(record)}\n`
  },

  form: (line) => `${JSON.stringify(Object.fromEntries(new URLSearchParams(line)))}\n`,

  param(line) {
    const target = /"\S+ (\S+)/.exec(line)?.[1] ?? ''
    const start = target.indexOf('?')
    if (start < 0) return ''
    return new URLSearchParams(target.slice(start))
      .getAll(process.argv[4])
      .reduce((text, value) => `${text}${value}\n`, '')
  },
}

const convert = JOBS[process.argv[2]]
let rest = ''
for await (const chunk of createReadStream(process.argv[3], 'utf8')) {
  const lines = (rest + chunk).split('\n')
  rest = lines.pop()
  writeSync(1, lines.map(convert).join(''))
}

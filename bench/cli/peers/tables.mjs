// Usage: node tables.mjs FOLDER. What a Node user would write to take an id and a parameter from many small tables.
import { readdirSync, readFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'

const folder = process.argv[2]
for (const name of readdirSync(folder).sort()) {
  const [header, ...rows] = readFileSync(join(folder, name), 'utf8').trimEnd().split('\n')
  const [id, url] = ['id', 'url'].map((column) => header.split(',').indexOf(column))
  let output = ''
  for (const row of rows) {
    const cells = row.split(',')
    const query = new URLSearchParams(cells[url].slice(cells[url].indexOf('?')))
    output += `${JSON.stringify({ id: cells[id], q: query.get('q') })}\n`
  }
  writeSync(1, output)
}

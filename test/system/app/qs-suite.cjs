// Runs the tests that the package qs ships against percent-codec/qs, and prints the assertions that fail.
const Module = require('node:module')
const { join } = require('node:path')
const tape = require('tape')

const [folder, engineName] = process.argv.slice(2)
if (engineName === 'js') WebAssembly.Module = null
const qs = require('percent-codec/qs')

// The tests find the default decoder and encoder among qs's internals.
const utils = { assign: Object.assign, combine() {} }
qs.parse('a', { decoder: (_, decode) => Object.assign(utils, { decode }) && 'a' })
qs.stringify({ a: 1 }, { encoder: (_, encode) => Object.assign(utils, { encode }) && 'a' })

const standIns = { '../': qs, '../lib/utils': utils }
const load = Module.prototype.require
Module.prototype.require = function (name) {
  if (!this.filename.startsWith(folder)) return load.call(this, name)
  return standIns[name] ?? load.call(name.startsWith('.') ? this : module, name)
}

const titles = new Map()
const failures = []
let assertions = 0
tape.createStream({ objectMode: true }).on('data', (row) => {
  if (row.type === 'test') titles.set(row.id, row.name)
  if (row.type !== 'assert') return
  assertions++
  if (!row.ok && !row.skip) failures.push(`${titles.get(row.test)}: ${row.name}`)
})
process.prependListener('exit', () => {
  console.log(JSON.stringify({ engine: require('percent-codec').engine().name, assertions, failures }))
})

for (const file of ['parse.js', 'stringify.js']) require(join(folder, file))

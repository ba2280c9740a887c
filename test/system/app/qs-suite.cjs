// Runs the tests that the package qs ships against percent-codec/qs, and prints the assertions that fail.
const Module = require('node:module')
const { join } = require('node:path')

// A harness of its own leaves the exit status alone.
const tape = require('tape').createHarness()

const folder = process.argv[2]
const qs = require('percent-codec/qs')

// The tests find the default decoder and encoder among qs's internals.
const utils = { assign: Object.assign, combine() {} }
qs.parse('a', { decoder: (_, decode) => Object.assign(utils, { decode }) && 'a' })
qs.stringify({ a: 1 }, { encoder: (_, encode) => Object.assign(utils, { encode }) && 'a' })

const standIns = { tape, '../': qs, '../lib/utils': utils }
const load = Module.prototype.require
Module.prototype.require = function (name) {
  if (!this.filename.startsWith(folder)) return load.call(this, name)
  return standIns[name] ?? load.call(name.startsWith('.') ? this : module, name)
}

const titles = new Map()
const failures = []
let assertions = 0
const rows = tape.createStream({ objectMode: true })
rows.on('data', (row) => {
  if (row.type === 'test') titles.set(row.id, row.name)
  if (row.type !== 'assert') return
  assertions++
  if (!row.ok && !row.skip) failures.push(`${titles.get(row.test)}: ${row.name}`)
})
rows.on('end', () => {
  console.log(JSON.stringify({ engine: require('percent-codec').engine().name, assertions, failures }))
})

for (const file of ['parse.js', 'stringify.js']) require(join(folder, file))

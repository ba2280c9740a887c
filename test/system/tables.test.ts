// The charset tables as they are bundled, beside the copy of @exodus/bytes that the other tests run on.
import { beforeAll, expect, test } from 'vitest'
import { App, root } from './installed.ts'

const app = App.fromTarball()
beforeAll(() => app.link('@exodus/bytes'))

const evaluate = (code) => app.run(process.execPath, ['--input-type=module', '--eval', code]).trim()

test('they read every pair of bytes, and write every character, as that copy does', () => {
  const code = `import assert from 'node:assert/strict'
    import { TextDecoder } from '@exodus/bytes/encoding.js'
    import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
    import labels from '${root}node_modules/@exodus/bytes/fallback/encoding.labels.js'
    import * as bundled from './node_modules/percent-codec/dist/tables.js'
    const pairs = Uint8Array.from({ length: 3 << 16 }, (_, i) => [(i / 3) >> 8, i / 3, 32][i % 3])
    const text = Array.from({ length: 0x11000 }, (_, point) => String.fromCodePoint(point)).join('')
    const names = Object.keys(labels).filter((name) => !/^(utf-16|replacement)/.test(name))
    for (const name of names) {
      assert(new bundled.TextDecoder(name).decode(pairs) === new TextDecoder(name).decode(pairs), name)
      assert(bundled.percentEncodeAfterEncoding(name, text, '%') === percentEncodeAfterEncoding(name, text, '%'), name)
    }
    console.log(names.length)`
  expect(evaluate(code)).toBe('37')
})

// That package consumes its tables as it reads them, so no two copies of its code may share them.
test('an app can use that package and all of our builds at once', () => {
  const code = `import { createRequire } from 'node:module'
    import { TextDecoder } from '@exodus/bytes/encoding.js'
    const headers = { 'content-type': 'application/x-www-form-urlencoded; charset=gbk' }
    const theirs = (label) => new TextDecoder(label).decode(Uint8Array.of(0xa4, 0xa4))
    const results = [theirs('gbk')]
    for (const load of [createRequire(process.cwd() + '/'), (entry) => import(entry)]) {
      const { charset } = await load('percent-codec/charset')
      for (const codec of [await load('percent-codec'), await load('percent-codec/pure')]) {
        const { a } = await codec.readForm(new Request('http://localhost/', { method: 'POST', headers, body: 'a=%A4%A4' }))
        results.push(codec.engine().name + a + codec.decode('%A4%A4', { charset: charset('big5') }))
      }
    }
    console.log(...results, theirs('big5'))`
  expect(evaluate(code)).toBe('い wasmい中 jsい中 wasmい中 jsい中 中')
})

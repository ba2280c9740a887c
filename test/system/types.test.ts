import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { expect, test } from 'vitest'

const APP = `
import { createServer } from 'node:http2'
import { Table, Utf8, Vector } from 'apache-arrow'
import { decodeVector } from '../../src/adapters/arrow.ts'
import { urlencoded } from '../../src/adapters/express.ts'
import { readIncomingForm } from '../../src/node/incoming.ts'

import { readForm, stringifyForm, url } from '../../src/index.ts'

interface Search { q: string; page?: number; tags: string[]; at: Date }
interface Tree { name: string; children: Tree[] }
declare const [search, tree, pairs, loose]: [Search, Tree, string[][], Record<string, unknown>]
stringifyForm(search, { plus: false })
stringifyForm(tree, { nested: true })
stringifyForm([['a', 1], ['b', [null]]])
stringifyForm(pairs)
stringifyForm(new Map([['a', tree]]), { nested: true })
stringifyForm(new FormData())
url\`\${new URL('https://h')}/\${1n}?\${search}&\${new URLSearchParams()}\`
url\`\${search.q}/a\`
readForm(new Request(''), { verify: (bytes) => crypto.subtle.digest('SHA-256', bytes) })
// @ts-expect-error
stringifyForm(tree)
// @ts-expect-error
stringifyForm(tree, { plus: false })
// @ts-expect-error
stringifyForm(loose)
// @ts-expect-error
stringifyForm({ a: { b: new Map() } }, { nested: true })
// @ts-expect-error
stringifyForm({ a: () => 1 }, { nested: true })
// @ts-expect-error
stringifyForm(new Date())
// @ts-expect-error
stringifyForm(['a'])
// @ts-expect-error
url\`/?\${tree}\`
// @ts-expect-error
url\`/\${undefined}\`
// @ts-expect-error
url\`/\${'a'}?b=\${new URL('https://h')}\`

declare const table: Table<{ url: Utf8 }>
const decoded = decodeVector(table.getChild('url'), { plus: true })
table.setChild('url', decoded satisfies Vector<Utf8>)
// @ts-expect-error
decoded.get(0) satisfies number
// @ts-expect-error
decodeVector(table)
// @ts-expect-error
decodeVector(decoded, { binary: true })

createServer((request) => readIncomingForm(request, { verify: (bytes) => bytes.toString('hex') }))
urlencoded({ limit: process.env.LIMIT })
// @ts-expect-error
readIncomingForm(new Request('http://localhost/'))
`

test('the types take what an app passes', { timeout: 60_000 }, () => {
  const path = fileURLToPath(new URL('app.ts', import.meta.url))
  const options = {
    module: ts.ModuleKind.Preserve,
    target: ts.ScriptTarget.ES2022,
    types: ['node'],
    strict: true,
    exactOptionalPropertyTypes: true,
    allowImportingTsExtensions: true,
    noEmit: true,
  }
  const host = ts.createCompilerHost(options)
  host.readFile = (name) => (name === path ? APP : ts.sys.readFile(name))
  const program = ts.createProgram([path], options, host)
  const errors = program.getSemanticDiagnostics(program.getSourceFile(path))
  expect(
    errors.map(
      ({ start, messageText }) =>
        APP.slice(start, start + 60) + ts.flattenDiagnosticMessageText(messageText, '\n'),
    ),
  ).toEqual([])
})

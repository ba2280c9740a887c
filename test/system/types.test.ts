import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { expect, test } from 'vitest'

const APP = `
import { createServer } from 'node:http2'
import { Table, Utf8, Vector } from 'apache-arrow'
import { decodeVector } from '../../src/adapters/arrow.ts'
import { urlencoded } from '../../src/adapters/express.ts'
import { readIncomingForm } from '../../src/node/incoming.ts'

import { type FlatForm, type FormOptions, type NestedForm, parseForm, parseFormEntries, type ReadFormOptions, readForm, stringifyForm, url } from '../../src/index.ts'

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
readForm(new Request(''), { verify: (bytes) => crypto.subtle.verify('HMAC', {} as CryptoKey, bytes, bytes) })
// @ts-expect-error
readForm(new Request(''), { verify: (bytes) => search.q && bytes.length > 0 })
// @ts-expect-error
readForm(new Request(''), { async verify() {} })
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

class Query { page = 1; constructor(public q: string) {} next() {} }
stringifyForm(new Query('a'))
stringifyForm({ a: [new Query('a')] }, { nested: true, dots: true })
export const write = <T extends Record<string, string>>(form: T) => stringifyForm(form) + stringifyForm(form, { nested: true })
export const writeDeep = <T extends Record<string, { a: number[] }>>(form: T) => stringifyForm(form, { nested: true })
// @ts-expect-error
stringifyForm({ a: () => 1 })
// @ts-expect-error
stringifyForm({ a: new Query('a') })
// @ts-expect-error
stringifyForm({ a: new Blob() }, { nested: true })

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false
declare function type<Expected>(): <Actual>(value: Actual, ...same: Same<Actual, Expected> extends true ? [] : [never]) => void
declare const [request, options, flat, reading, names, maybe]: [Request, FormOptions, FormOptions & { nested?: false }, ReadFormOptions, string[], boolean]
// @ts-expect-error
type<string>()(parseForm('').a)
type<FlatForm>()(parseForm(''))
type<FlatForm>()(parseForm(new ArrayBuffer(0), flat))
type<FlatForm>()(parseForm(new URLSearchParams(), { lists: names, duplicates: 'last' }))
type<FlatForm>()(parseForm(pairs, { duplicates: maybe ? 'last' : 'list' }))
type<NestedForm>()(parseForm('', options))
type<NestedForm>()(parseForm([['a', 'b']], { nested: true, dots: true }))
type<Record<string, string>>()(parseForm('', { duplicates: 'first' }))
const shaped = parseForm('', { lists: ['tags', 'ids'], duplicates: 'last' })
type<string[] | undefined>()(shaped.tags)
type<string>()(shaped.ok)
type<string | string[]>()(shaped[search.q])
type<(string | string[])[]>()(Object.values(shaped))
shaped satisfies FlatForm
// @ts-expect-error
shaped satisfies Record<string, string>
// @ts-expect-error
export const strings: Record<string, string> = await readForm(request, { lists: ['t'], duplicates: 'first' })
type<string | string[]>()(parseForm('', { lists: ['tags'] }).ok)
parseForm('', { nested: true, lists: ['rows'] }).rows?.map((row) => typeof row === 'string' || Array.isArray(row) || row.rows?.at(0))
parseForm('', { nested: true, lists: ['rows'] }) satisfies NestedForm
type<string | File>()(parseForm(new FormData(), { duplicates: 'last' }).a)
type<(string | File)[] | undefined>()(parseForm(new FormData(), { lists: ['a'] }).a)
type<FlatForm>()(await readForm(request))
type<FlatForm>()(await readForm(request, { multipart: false }))
type<NestedForm<string | File>>()(await readForm(request, reading))
export const uploads: ReadFormOptions = { multipart: true, maxBytes: 9 }
type<FlatForm>()(await readForm(request, { maxBytes: 9 } satisfies ReadFormOptions))
parseFormEntries(await request.arrayBuffer())
type<FlatForm<string | File>>()(await readForm(request, { multipart: maybe }))
type<NestedForm<string | File>>()(await readForm(request, { multipart: true, nested: true }))
type<string[] | undefined>()((await readForm(request, { lists: ['tags'] })).tags)
createServer(async (request) => type<string | File>()((await readIncomingForm(request, { multipart: true, duplicates: 'last' })).a))
export const read = <T extends string>(body: T): FlatForm => parseForm(body)
export const untyped = (body: any): FlatForm => parseForm(body)
export const declared: FlatForm = parseForm('', { lists: ['tags'] })
urlencoded({ qs: { allowDots: true } })
// @ts-expect-error
parseForm('', { lists: ['tags'], nestd: true })
// @ts-expect-error
parseForm('', { duplicates: 'combine' })
// @ts-expect-error
parseForm([['a', 1]])
// @ts-expect-error
parseForm('', { multipart: true })

declare const table: Table<{ url: Utf8 }>
const decoded = decodeVector(table.getChild('url'), { plus: true })
table.setChild('url', decoded satisfies Vector<Utf8>)
// @ts-expect-error
decoded.get(0) satisfies number
// @ts-expect-error
decodeVector(table)
// @ts-expect-error
decodeVector(decoded, { binary: true })

createServer((request) => readIncomingForm(request, { verify: (bytes) => bytes.toString('hex') === '' }))
urlencoded({ limit: process.env.LIMIT })
// @ts-expect-error
readIncomingForm(new Request('http://localhost/'))
`

test('the types take what an app passes', () => {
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

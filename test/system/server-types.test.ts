import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { expect, test } from 'vitest'

const APP = `
import { createServer } from 'node:http2'
import { urlencoded } from '../../src/adapters/express.ts'
import { readIncomingForm } from '../../src/node/incoming.ts'

createServer((request) => readIncomingForm(request))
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
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([])
})

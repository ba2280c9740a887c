// The manual's examples, as a strict TypeScript project would check them against the built types.
import { readdirSync, readFileSync } from 'node:fs'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { root } from './installed.ts'

const pages = ['README.md', ...readdirSync(`${root}docs`).map((name) => `docs/${name}`)]

/** By a path inside the package, where its own name resolves. frameworks.test.ts checks those marked `ts`. */
const examples = new Map<string, string>()
for (const page of pages.filter((name) => name.endsWith('.md'))) {
  const markdown = readFileSync(root + page, 'utf8')
  for (const { 1: code, index } of markdown.matchAll(/^```js\n(.*?)^```/gms)) {
    const line = markdown.slice(0, index).split('\n').length
    // A call that shows a wrong argument is one that the types may refuse too.
    examples.set(`${root}${page}-${line}.mts`, code.replace(/^.*\/\/ throws TypeError.*$/gm, ''))
  }
}

function errorsIn(files: Map<string, string>): string[] {
  const options = {
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ESNext,
    types: ['node'],
    strict: true,
    // The examples are JavaScript, so their own functions cannot declare their parameters.
    noImplicitAny: false,
    noEmit: true,
  }
  const host = ts.createCompilerHost(options)
  host.readFile = (name) => files.get(name) ?? ts.sys.readFile(name)
  const program = ts.createProgram([...files.keys()], options, host)
  return [...files.keys()]
    .flatMap((path) => ts.getPreEmitDiagnostics(program, program.getSourceFile(path)))
    .map((diagnostic) => ts.formatDiagnostic(diagnostic, host))
}

test("the manual's examples have no type error", () => {
  expect(examples.size).toBeGreaterThan(10)
  expect(errorsIn(examples)).toEqual([])
})

test('a wrong use of the package would be found', () => {
  const code = "import { parseForm } from 'percent-codec'\nparseForm('a=1').a.toUpperCase()"
  expect(errorsIn(new Map([[`${root}wrong.mts`, code]]))).toEqual([expect.stringContaining('toUpperCase')])
})

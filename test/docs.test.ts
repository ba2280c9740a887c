// Runs the examples of the README and the manual against the built package.
import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, describe, expect, test } from 'vitest'

const run = promisify(execFile)
const root = fileURLToPath(new URL('..', import.meta.url))
const engine = process.env.EXPECTED_ENGINE
// Node's own Request and Response need WebAssembly, so only compiling synchronously is taken away.
const flags = engine === 'js' ? ['--import=data:text/javascript,WebAssembly.Module=null'] : []
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
]

const scratch = mkdtempSync(join(tmpdir(), 'percent-codec-docs-'))
// Inside the package, where its own name and the dev dependencies resolve.
mkdirSync(join(root, 'build'), { recursive: true })
const modules = mkdtempSync(join(root, 'build/examples-'))
afterAll(() => {
  for (const folder of [scratch, modules]) rmSync(folder, { recursive: true })
})

const PRELUDE = `
import $assert from 'node:assert/strict'
import { engine as $engine } from 'percent-codec'
$assert.equal($engine().name, '${engine}')
const $same = (actual, expected) => $assert.deepEqual(structuredClone(actual), expected)
const $throws = (call, code) => $assert.rejects(call, (error) => error.code === code || error.name === code)
`

/** `expression // => value` and `expression // throws CODE` become assertions. */
const withChecks = (code) =>
  code
    .replace(/^(\s*)(\S.*?) +\/\/ => (.*)$/gm, '$1;$$same($2, $3)')
    .replace(/^(\s*)(\S.*?) +\/\/ throws (\w+).*$/gm, "$1await $$throws(async () => $2, '$3')")

async function runScript(code, name) {
  const file = join(modules, `${name}.mjs`)
  writeFileSync(file, PRELUDE + withChecks(code))
  await run(process.execPath, [...flags, file], {
    cwd: mkdtempSync(join(scratch, 'script-')),
    timeout: 60_000,
  })
}

/** Each `$ command` must print the lines below it. */
async function runSession(session, cwd) {
  const define = `percent-codec() { '${process.execPath}' ${flags} '${root}dist/cli.js' "$@"; }; exec 2>&1`
  for (const step of session.split(/^\$ /m).slice(1)) {
    const [command, ...expected] = step.split('\n')
    const { stdout } = await run('bash', ['-c', `${define}\n${command}\ntrue`], { cwd })
    expect(stdout.trimEnd(), command).toBe(expected.join('\n').trimEnd())
  }
}

describe.each(pages)('%s', (page) => {
  const markdown = readFileSync(join(root, page), 'utf8')
  const cwd = mkdtempSync(join(scratch, 'shell-'))

  for (const { 1: language, 2: code, index } of markdown.matchAll(/^```(js|console)\n(.*?)^```/gms)) {
    const line = markdown.slice(0, index).split('\n').length
    const needsWasm = code.includes("{ name: 'wasm' }")
    test.skipIf(needsWasm && engine !== 'wasm')(`the example at line ${line}`, () =>
      language === 'js' ? runScript(code, `${page.replace('/', '-')}-${line}`) : runSession(code, cwd),
    )
  }

  test('its links lead somewhere', () => {
    const prose = markdown.replace(/^```.*?^```|`[^`\n]*`/gms, '')
    for (const [, path, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = path ? readFileSync(join(root, page, '..', path), 'utf8') : markdown
      const slugs = (target.match(/^#+ .*/gm) ?? []).map((heading) =>
        heading
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, '')
          .replaceAll(' ', '-'),
      )
      if (anchor) expect(slugs, `${path}#${anchor}`).toContain(anchor)
    }
  })
})

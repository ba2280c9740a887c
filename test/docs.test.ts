// Runs the examples of the README and the manual against the built package.
import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, describe, expect, test } from 'vitest'
import { NODE_FLAGS, runSession } from './support/session.ts'

const run = promisify(execFile)
const root = fileURLToPath(new URL('..', import.meta.url))
const engine = process.env.EXPECTED_ENGINE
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
  await run(process.execPath, [...NODE_FLAGS[engine], file], {
    cwd: mkdtempSync(join(scratch, 'script-')),
    timeout: 60_000,
  })
}

describe.each(pages)('%s', (page) => {
  const markdown = readFileSync(join(root, page), 'utf8')
  const cwd = mkdtempSync(join(scratch, 'shell-'))
  const examples = [...markdown.matchAll(/^```(js|console)\n(.*?)^```/gms)]

  test('none of its examples is passed over', () => {
    expect(markdown.includes('\r'), 'its lines end in CRLF; see .gitattributes').toBe(false)
    expect(examples).toHaveLength(markdown.match(/``` *(?:js|javascript|console)\b/g)?.length ?? 0)
  })

  for (const { 1: language, 2: code, index } of examples) {
    const line = markdown.slice(0, index).split('\n').length
    const needsWasm = code.includes("{ name: 'wasm' }")
    test.skipIf(needsWasm && engine !== 'wasm')(`the example at line ${line}`, () =>
      language === 'js'
        ? runScript(code, `${page.replace('/', '-')}-${line}`)
        : runSession(code, cwd, engine),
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

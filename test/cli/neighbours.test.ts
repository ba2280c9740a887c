// A value is read alone. The bytes that lie before and after it in memory must not finish an escape, a URL or a request.
import { describe, expect, test } from 'vitest'
import { range } from '../support/helpers.ts'
import { inChunks } from './support.ts'

const { raw } = String

const TEXTS = [
  raw`x "/?a=\u0041\ud83d\ude00\x41\/&amp;b\n/?c=\u003c" \\u0022/?d=1\\u0022`,
  raw`"\u001b[1;2mhttp://h/\u001b[0m" '/?a='b-c='d' \"/?e=\"`,
  '\x1b[1;2mGET \x1b[1m"/a" HTTP/1.1\x1b[0m http://h/a。 (http://h/b.) "http://h/c."',
  '[01/Jan/2026:09:00:00 +0000] "GET /\\x41?a="b" HTTP/1.1" 200',
  'request: "GET /\\x41 HTTP/1.1" x,GET a://h x\'GET /a b HTTP/1.1"',
  raw`/?sig%253Da&#43;b&sig\u003dc&sig\x3dd&sig&#x3D;e;sig=f;g a://u:p&#64;h it's/?a=1`,
  'http://[::1]:80/a?b=1&&c=2',
  '[::1]:80/a',
  '[::1]/a',
  '[01/Jan/2026:09:00:00 +0000] "/?a=b"',
  'h.example:8080?a=1',
]
const COMMANDS = [
  'extract --urls --part url --part method',
  'extract --part method --part scheme --part host --part port --part path --param a',
  'redact --urls',
]

const escaped = (text) =>
  text.replace(/./gs, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** The output for one row, or the error without its place. */
async function result(command, flags, row) {
  const { output, error } = await inChunks([...command.split(' '), ...flags], `${row}\n`, Infinity)
  return error?.replace(/^\d+:\d+: /, '') ?? output.toString()
}

describe.each(COMMANDS)('%s', (command) => {
  const isRewrite = command.startsWith('redact')

  test.each(TEXTS)('reads each cell of %j alone, whichever sign separates them', async (text) => {
    for (const separator of new Set(text.match(/(?![%+a-z\d"])[ -~]/gi))) {
      const cells = text.split(separator)
      for (const [i, cell] of cells.entries()) {
        const among = (by) => result(command, ['--tsv', `${i + 1}`, `--separator=${by}`], cells.join(by))
        const apart = await among('\t')
        expect(await among(separator), cell).toBe(isRewrite ? apart.replaceAll('\t', separator) : apart)
      }
    }
  })

  // A string with escapes is copied over the one before it. That one is a key, which no command reads.
  test.each(TEXTS)('reads each start of %j alone', async (text) => {
    for (const length of range(1, text.length)) {
      const value = `"u":"${escaped(text.slice(0, length))}"}`
      const after = async (key) => {
        const start = `{"${escaped(key)}":0,`
        return (await result(command, ['--json', 'u'], start + value)).replace(start, '')
      }
      expect(await after(text), text.slice(0, length)).toBe(await after(' '.repeat(text.length)))
    }
  })
})

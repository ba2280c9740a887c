// Runs each row of docs/equivalents.md: their call in their language, and ours.
import { isUtf8 } from 'node:buffer'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import querystring from 'node:querystring'
import encodeurl from 'encodeurl'
import * as wasm from 'percent-codec'
import * as pure from 'percent-codec/pure'
import { describe, expect, test } from 'vitest'
import { documentedRows } from '../url/documented.ts'

const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code))
const escapes = Array.from({ length: 256 }, (_, byte) => `%${byte.toString(16).padStart(2, '0')}`)
const beyond = [
  '\x80',
  '\xa0',
  'é',
  'ÿ',
  'e\u0301',
  'Ж',
  '中文',
  '\u2028',
  '\ufeff',
  '\uffff',
  '😀',
  '\u{10ffff}',
]
const INPUTS = [
  ...['', ascii.join(''), ...ascii, ...beyond],
  ...[...escapes, ...escapes.map((text) => text.toUpperCase()), ...beyond.map(encodeURIComponent)],
  ...['%4', '%zz', '%%41', '%2541', '5% + 1', 'é%20中+%2B', '%E4%B8', '%C0%AF', '%ED%A0%80', 'a\r\nb'],
]

const THROWS = '!'
const toHex = (text) => Buffer.from(text).toString('hex')

function runJs(call, scope) {
  const compiled = new Function(...Object.keys(scope), `return (s) => ${call}`)(...Object.values(scope))
  return INPUTS.map((text) => {
    try {
      return toHex(compiled(text))
    } catch (error) {
      if (error instanceof URIError) return THROWS
      throw error
    }
  })
}

/** Programs read and write one string a line, in hex, so that no locale or line break comes between. */
function run(program, ...args) {
  const input = INPUTS.map((text) => `${toHex(text)}\n`).join('')
  return execFileSync(program, args, { input, encoding: 'utf8' }).split('\n').slice(0, -1)
}

/** Go runs only files. `show` takes a call's string, with or without an error after it. */
function runGo(call) {
  const folder = mkdtempSync(join(tmpdir(), 'percent-codec-go-'))
  const file = join(folder, 'main.go')
  writeFileSync(
    file,
    `package main
    import ("bufio"; "encoding/hex"; "fmt"; "net/url"; "os")
    func show(results ...interface{}) {
      if len(results) > 1 && results[1] != nil { fmt.Println("${THROWS}") } else { fmt.Printf("%x\\n", results[0]) }
    }
    func main() {
      for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
        bytes, _ := hex.DecodeString(lines.Text())
        s := string(bytes)
        show(${call})
      }
    }`,
  )
  try {
    return run('go', 'run', file)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

const LANGUAGES = {
  JavaScript: (call) => runJs(call, { encodeurl, querystring }),
  Ruby: (call) =>
    run(
      'ruby',
      ...['-rcgi', '-ruri', '-rerb', '-raddressable', '-ne'],
      `s = [$_.chomp].pack('H*').force_encoding('UTF-8'); puts ${call}.unpack1('H*')`,
    ),
  Python: (call) =>
    run(
      'python3',
      '-c',
      `import sys; from urllib.parse import *\nfor line in sys.stdin: s = bytes.fromhex(line).decode(); print(${call}.encode().hex())`,
    ),
  PHP: (call) =>
    run(
      'php',
      '-r',
      `while ($line = fgets(STDIN)) { $s = hex2bin(trim($line)); echo bin2hex(${call}), "\\n"; }`,
    ),
  Go: runGo,
}

test('both engines are compared', () => {
  expect([wasm.engine().name, pure.engine().name]).toEqual(['wasm', 'js'])
})

describe.each(Object.entries(LANGUAGES))('%s', (language, runTheirs) => {
  test.each(documentedRows(language))('%s is %s', (theirCall, ourCall) => {
    const theirs = runTheirs(theirCall)
    expect(theirs).toHaveLength(INPUTS.length)
    // As the page says, bytes that are not UTF-8 have no equal among JavaScript's strings.
    const comparable = (results) =>
      results.flatMap((result, i) => (isUtf8(Buffer.from(theirs[i], 'hex')) ? [[INPUTS[i], result]] : []))
    expect(comparable(theirs).length).toBeGreaterThan(400)
    for (const codec of [wasm, pure]) expect(comparable(runJs(ourCall, codec))).toEqual(comparable(theirs))
  })
})

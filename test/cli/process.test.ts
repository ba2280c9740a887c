// The built command as a process: files, pipes, signals and exit statuses.
import { once } from 'node:events'
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { brotliCompressSync, brotliDecompressSync, gunzipSync, gzipSync } from 'node:zlib'
import { describe, expect, test, vi } from 'vitest'
import { scratch } from './command.ts'
import { latin1 } from './support.ts'

const success = (stdout) => ({ status: 0, stdout, stderr: '' })
const failure = (status, stdout, stderr) => ({ status, stdout, stderr: expect.stringMatching(stderr) })

test('it runs on the engine under test', () => {
  const expected = new RegExp(
    `^percent-codec \\d+\\.\\d+\\.\\d+ \\(${process.env.EXPECTED_ENGINE} engine\\)\n$`,
  )
  expect(scratch().run(['--version'])).toEqual(success(expect.stringMatching(expected)))
})

test('help is a success, and bad usage is status 2', () => {
  const { run } = scratch({ a: 'a\n' })
  expect(run(['decode', '--help'])).toEqual(success(expect.stringContaining('Usage: percent-codec')))
  expect(run([])).toEqual(failure(2, '', /parse or stringify\n.*--help/))
  expect(run(['encode', 'a', 'b'])).toEqual(failure(2, '', /Cannot read b: no such file/))
  expect(run(['encode', '.'])).toEqual(failure(2, '', /folder/))
  expect(run(['encode', '--encoding', 'klingon'])).toEqual(failure(2, '', /--encoding must be/))
})

describe('input', () => {
  test('files of many chunks give what a pipe gives, with irregular and very long records among the others', () => {
    const line = (i) =>
      `::1 - - [t] "GET /?q=%2${i % 9}+${'x'.repeat(i === 9000 ? 150_000 : i % 40)} HTTP/1.1" 200\n`
    const log = Array.from({ length: 20_000 }, (_, i) => (i % 700 ? line(i) : `# ${i}\n`)).join('')
    const { run } = scratch({ a: log, b: log })
    for (const flags of ['decode --log request', 'parse --log request --param q']) {
      const piped = run(flags.split(' '), log + log)
      expect(piped.stdout.length).toBeGreaterThan(500_000)
      expect(run([...flags.split(' '), 'a', 'b'])).toEqual(success(piped.stdout))
    }
  })

  test('--text is one value', () => {
    const { run } = scratch()
    expect(run(['encode', '--text', 'a b\n/', '--set', 'path'])).toEqual(success('a%20b%0A/\n'))
    expect(run(['encode', '-t', '', '-t', 'é'])).toEqual(success('\n%C3%A9\n'))
    expect(run(['decode', '--text', 'a%0Ab'])).toEqual(success('a\nb\n'))
    expect(run(['decode', '-t', 'a', '-t', 'b%0A'])).toEqual(failure(1, 'a\n', /^<text>:1:2: .*-0/))
  })

  test('files, .gz files and standard input follow each other, and no lines merge', () => {
    const { run } = scratch({ 'a file': '\ufeffa b', empty: '', 'c.gz': gzipSync('\ufeffc d\r\n') })
    expect(run(['encode', 'a file', 'empty', 'c.gz', '-'], 'e f')).toEqual(success('a%20b\nc%20d\r\ne%20f'))
    expect(run(['encode', '-0', 'a file', 'c.gz'])).toEqual(success('a%20b\0c%20d\0'))
  })

  test('each table has its own header, and only the first keeps its byte order mark', () => {
    const { run } = scratch({ a: '\ufeffn,u\n1,a b', b: '\ufeffu;n\nc d;2\n' })
    expect(run(['encode', '--csv', 'u', 'a', 'b'])).toEqual(success('\ufeffn,u\n1,a%20b\nu;n\nc%20d;2\n'))
  })

  test('an error names the same place however the input arrives', () => {
    const good = 'abcdef\n'.repeat(100_000)
    const text = `\ufeff${good}${'é'.repeat(200_000)}%\n`
    const { shell } = scratch({ a: text, 'a.gz': gzipSync(text) })
    const { stderr } = shell(
      'exec >/dev/null; "$@" decode a; "$@" decode a.gz; "$@" decode <a; "$@" decode <(cat a)',
    )
    expect(stderr.match(/^.*?: /gm)).toEqual(
      ['a', 'a.gz', '<stdin>', '/dev/fd/63'].map((name) => `${name}:100001:200001: `),
    )
  })

  test.each([4, 600_000])('%i zeros may end a gzip file, but may not hide what follows them', (count) => {
    const padded = Buffer.concat([gzipSync('a\n'), Buffer.alloc(count)])
    const { run } = scratch({ 'a.gz': padded, 'b.gz': Buffer.concat([padded, gzipSync('b\n')]) })
    expect(run(['show', 'a.gz'])).toEqual(success('a\n'))
    expect(run(['show', 'b.gz'])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/more data follows/),
    })
  })

  test('a gzip file that is cut short is bad data', () => {
    const { run } = scratch({ 'a.gz': gzipSync('a\n').subarray(0, -4) })
    expect(run(['show', 'a.gz'])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^a\.gz: .*gzip/),
    })
  })

  test('compressed data is known by its first bytes, unless bytes are asked for', () => {
    const { run } = scratch({ 'log.1': gzipSync('a%20b\n'), 'a.xz': latin1('\xfd7zXZ\0\0\n') })
    expect(run(['show', 'log.1', '-'], gzipSync('c%20d\n'))).toEqual(success('a b\nc d\n'))
    expect(run(['encode', '--whole'], gzipSync('')).stdout).toMatch(/^%1F%8B/)
    expect(run(['show', 'a.xz'])).toEqual(failure(1, '', /^a.xz: .*through xz -dc/))
    expect(run(['show', '-o', 'b.xz'])).toEqual(failure(2, '', /through xz/))
  })

  test('.br is read and written, and only whole', () => {
    const packed = brotliCompressSync('a b\n')
    const { run, path } = scratch({
      'a.br': packed,
      'cut.br': packed.subarray(0, -1),
      'two.br': Buffer.concat([packed, packed]),
    })
    expect(run(['encode', 'a.br', '-o', 'b.br'])).toEqual(success(''))
    expect(brotliDecompressSync(readFileSync(path('b.br'))).toString()).toBe('a%20b\n')
    for (const name of ['cut.br', 'two.br'])
      expect(run(['encode', name])).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('not a whole Brotli'),
      })
  })

  test('--encoding', () => {
    const { run } = scratch({ wide: Buffer.from('\ufeffn\tu\r\né\t😀\r\n', 'utf16le') })
    expect(run(['encode', '--encoding', 'windows-1252'], latin1('\x80\n'))).toEqual(success('%E2%82%AC\n'))
    expect(run(['encode', '--encoding', 'utf-16le', '--csv', 'u', 'wide'])).toEqual(
      success('\ufeffn\tu\r\né\t%F0%9F%98%80\r\n'),
    )
    const bad = latin1('\x83A\n\x83A\x83')
    expect(run(['encode', '--encoding', 'sjis'], bad)).toEqual(
      failure(1, '%E3%82%A2\n', /^<stdin>:2:2: .*shift_jis/),
    )
    expect(run(['show', '--encoding', 'sjis'], bad)).toEqual(success('ア\nア\ufffd'))
  })

  test('a byte order mark overrules --encoding, file by file', () => {
    const wide = () => Buffer.from('\ufeffé\n', 'utf16le')
    const { run } = scratch({ le: wide(), be: wide().swap16(), marked: '\ufeffé\n', short: latin1('\xff') })
    expect(run(['encode', '--encoding', 'utf-16', 'le', 'be'])).toEqual(success('%C3%A9\n%C3%A9\n'))
    expect(run(['encode', '--encoding', 'latin1', 'marked', 'short'])).toEqual(success('%C3%A9\n%C3%BF'))
  })

  test('a JSON field that no line has gets a warning', () => {
    const { run } = scratch()
    expect(run(['encode', '--json', 'U'], '{"u":" "}')).toEqual(failure(0, '{"u":" "}', /No line has .*"U"/))
    expect(run(['encode', '--json', 'u'], '{"u":null}')).toEqual(success('{"u":null}'))
  })

  test('so does a field that no line of a log has', () => {
    expect(scratch().run(['parse', '--log', 'uri', '--log', '1', '--param', 'q'], 'a b\n')).toEqual(
      failure(0, '', /No line has a field "uri"; .*request/),
    )
    expect(scratch().run(['parse', '--param', 'q'], '::1 "GET /?q=1"\n')).toEqual(
      failure(0, '', /No record has a parameter "q"; .*--log/),
    )
  })

  test('names from the data cannot drive the terminal', () => {
    const { stderr } = scratch().run(['encode', '--csv', 'u'], 'a\x1b[2J,\x9b\n')
    expect(stderr).toContain(String.raw`found "a\u001b[2J", "%C2%9B"`)
  })
})

describe('pipes', () => {
  test.each([
    [['show'], 'a%20b\nc', 'a b\n'],
    [['decode', '--csv', 'u'], 'n,u\n1,a%20b\n', 'n,u\n1,a b\n'],
    [['decode', '--json', 'u'], '{"u":"a%20b"}\n', '{"u":"a b"}\n'],
  ])('%j writes while its input is still open', async (args, input, output) => {
    const child = scratch().start(args)
    child.stdin.write(input)
    expect(String(await once(child.stdout, 'data'))).toBe(output)
  })

  test('a header that was chosen in a pause is not overruled in silence', async () => {
    const child = scratch().start(['encode', '--csv', 'title'])
    child.stdin.write('Title,Report\nDate,Today\n')
    await once(child.stdout, 'data')
    child.stdin.end('\nid,title,n\n1,a b,2\n')
    expect(String(await once(child.stderr, 'data'))).toMatch(/^<stdin>:4:1: .*--header-row/)
  })

  test('bad data ends the run while its input is still open', async () => {
    const child = scratch().start(['decode'])
    child.stdin.write('5%\n')
    expect(await once(child, 'exit')).toEqual([1, null])
  })

  test('a closed pipe ends it quietly', () => {
    expect(scratch().shell(`"$@" encode < <(yes 'a b') | head -1`)).toEqual(success('a%20b\n'))
  })

  test('a slow reader of a non-blocking pipe loses nothing', () => {
    const { shell } = scratch({ a: 'a b\n'.repeat(100_000) })
    const script = `"$1" --import data:text/javascript,process.stdout "\${@:2}" encode a | (sleep 0.4; wc -c)`
    expect(Number(shell(script).stdout)).toBe(600_000)
  })

  test.runIf(existsSync('/dev/full'))('a full disk is an error', () => {
    expect(scratch().shell('"$@" encode -t a >/dev/full')).toEqual(failure(1, '', /Cannot write.*no space/))
  })

  test('appending a file to itself is refused', () => {
    expect(scratch({ a: 'a\n' }).shell('"$@" encode a >>a')).toEqual(failure(2, '', /--output/))
  })
})

describe('--output', () => {
  test('makes the file that a link points to', () => {
    const { run, path } = scratch({ a: 'a b\n' })
    symlinkSync('new', path('inner'))
    symlinkSync('inner', path('link'))
    expect(run(['encode', 'a', '-o', 'link'])).toEqual(success(''))
    expect(readFileSync(path('new'), 'utf8')).toBe('a%20b\n')
    expect(lstatSync(path('link')).isSymbolicLink()).toBe(true)
  })

  test('replaces its own input through a link, and keeps the mode', () => {
    const { run, path, cwd } = scratch({ a: 'a b\n' })
    chmodSync(path('a'), 0o660)
    symlinkSync('a', path('link'))
    expect(run(['encode', 'a', '--output', 'link'])).toEqual(success(''))
    expect(readFileSync(path('a'), 'utf8')).toBe('a%20b\n')
    expect(statSync(path('a')).mode & 0o777).toBe(0o660)
    expect(lstatSync(path('link')).isSymbolicLink()).toBe(true)
    expect(readdirSync(cwd)).toEqual(['a', 'link'])
  })

  test('refuses a read-only file', () => {
    const { run, path } = scratch({ a: 'a b' })
    chmodSync(path('a'), 0o444)
    expect(run(['encode', 'a', '-o', 'a'])).toEqual(failure(2, '', /read-only/))
    expect(readFileSync(path('a'), 'utf8')).toBe('a b')
  })

  test('leaves nothing after an error, and spares the old file', () => {
    const { run, path, cwd } = scratch({ old: 'old' })
    for (const name of ['old', 'new']) expect(run(['decode', '-o', name], 'a\n%\n').status).toBe(1)
    expect(run(['decode', '-o', 'no/folder'])).toEqual(failure(2, '', /Cannot write no\/folder/))
    expect(readdirSync(cwd)).toEqual(['old'])
    expect(readFileSync(path('old'), 'utf8')).toBe('old')
  })

  test('leaves nothing after an interrupt', async () => {
    const { start, cwd } = scratch()
    const child = start(['encode', '-o', 'out'])
    await vi.waitFor(() => expect(readdirSync(cwd)).toHaveLength(1), 30_000)
    child.kill('SIGINT')
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT'])
    expect(readdirSync(cwd)).toEqual([])
  })

  test('leaves nothing when the interrupt also ends its input', async () => {
    const { start, cwd } = scratch()
    const child = start(['encode', '-o', 'out'])
    await new Promise((written) => child.stdin.write('a\n'.repeat(500_000), written))
    // While it is stopped, both events arrive, as they may at Ctrl-C.
    child.kill('SIGSTOP')
    await once(child.stdin.end(), 'finish')
    child.kill('SIGINT')
    child.kill('SIGCONT')
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT'])
    expect(readdirSync(cwd)).toEqual([])
  })

  test('packs a .gz file', () => {
    const { run, path } = scratch()
    expect(run(['encode', '-o', 'out.gz'], 'a b\n'.repeat(800_000))).toEqual(success(''))
    expect(gunzipSync(readFileSync(path('out.gz'))).toString() === 'a%20b\n'.repeat(800_000)).toBe(true)
  })

  test('writes straight to what is not a file', () => {
    expect(scratch().shell('"$@" encode -t é -o /dev/stdout | cat')).toEqual(success('%C3%A9\n'))
    const appended = scratch({ log: 'a\n' }).shell('"$@" encode -t b -o /dev/stdout >>log; cat log')
    expect(appended).toEqual(success('a\nb\n'))
  })
})

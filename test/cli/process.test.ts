// The built command as a process: files, pipes, signals and exit statuses.
import { once } from 'node:events'
import {
  chmodSync,
  createWriteStream,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { text } from 'node:stream/consumers'
import { brotliCompressSync, brotliDecompressSync, gunzipSync, gzipSync, inflateRawSync } from 'node:zlib'
import { describe, expect, test, vi } from 'vitest'
import { failure, scratch, success } from './command.ts'
import { latin1 } from './support.ts'

test('it runs on the engine under test', () => {
  const expected = new RegExp(
    `^percent-codec \\d+\\.\\d+\\.\\d+ \\(${process.env.EXPECTED_ENGINE} engine\\)\n$`,
  )
  expect(scratch().run(['--version'])).toEqual(success(expect.stringMatching(expected)))
})

test('help is a success, and bad usage is status 2', () => {
  const { run } = scratch({ a: 'a\n' })
  expect(run(['decode', '--help'])).toEqual(success(expect.stringContaining('Usage: percent-codec')))
  expect(run([])).toEqual(failure(2, '', /redact, edit or stringify\n.*--help/))
  expect(run(['encode', 'a', 'b'])).toEqual(failure(2, '', /Cannot read b: no such file/))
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

  test.each([1, 2_000_000])('every member of a small gzip file is read, with %i lines in each', (count) => {
    const member = gzipSync('a\n'.repeat(count))
    const { shell } = scratch({ 'a.gz': Buffer.concat([member, member]) })
    expect(Number(shell('"$@" show a.gz | wc -l').stdout)).toBe(2 * count)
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

  test('a field must be in some record of some file', () => {
    const { run } = scratch({ a: '{"x":1}\n', b: '{"u":" "}\n' })
    expect(run(['encode', '--json', 'u', 'a', 'b', 'a'])).toEqual(success('{"x":1}\n{"u":"%20"}\n{"x":1}\n'))
    expect(run(['encode', '--json', 'u', 'a'])).toEqual(
      failure(1, '{"x":1}\n', /^percent-codec: .*"u"; found "x"/),
    )
    expect(run(['parse', '--log', 'uri', '--param', 'q'], 'a b\n')).toEqual(
      failure(1, '', /field "uri"; .*request/),
    )
  })

  test('a parameter that no record has gets a warning', () => {
    expect(scratch().run(['parse', '--param', 'q'], 'Q=1\n')).toEqual(
      failure(0, '', /No record has a parameter "q"/),
    )
  })

  test('so does extract, if it finds none of its parameters', () => {
    const { run } = scratch({ a: 'Q=1\n', b: 'r=2\n', empty: '' })
    const extract = (...files) => run(['extract', '--param', 'q', '--param', 'r', '--to', 'csv', ...files])
    expect(extract('a')).toEqual(failure(0, 'q,r\n,\n', /No record has a parameter "q", "r"/))
    expect(extract('b', 'a')).toEqual(failure(0, 'q,r\n,2\n,\n', /No record has a parameter "q"(?!, "r")/))
    expect(extract('empty')).toEqual(success('q,r\n'))
  })

  test('extract then leaves its input as it is', () => {
    const { run, path } = scratch({ a: 'Q=1\n' })
    expect(run(['extract', '--param', 'q', '-o', 'a', 'a'])).toEqual(failure(1, '', /Not replaced.*"q"/))
    expect(readFileSync(path('a'), 'utf8')).toBe('Q=1\n')
  })

  test('extract writes one header for all of its files', () => {
    const { run } = scratch({ empty: '', a: '\ufeffn,u\n1,/?q=a', b: 'u;n\n/?q=b;2\n' })
    const flags = 'extract --csv u --field n --param q --to csv empty a b'.split(' ')
    expect(run(flags)).toEqual(success('n,q\n1,a\n2,b\n'))
  })

  test('names from the data cannot drive the terminal', () => {
    const { stderr } = scratch().run(['encode', '--csv', 'u'], 'a\x1b[2J,\x9b\n')
    expect(stderr).toContain(String.raw`found "a\u001b[2J", "%C2%9B"`)
  })
})

describe('a folder', () => {
  test('stands for the files below it, in order of name, less the hidden ones', () => {
    const { run } = scratch({
      'logs/b/2.gz': gzipSync('b 2\n'),
      'logs/b/10.br': brotliCompressSync('b 10'),
      'logs/c': 'c\n',
      'logs/a': 'a\n',
      'logs/Z': 'Z\n',
      'logs/-': 'dash\n',
      'logs/.hidden': 'no\n',
      'logs/.git/config': 'no\n',
      '.named/d': 'd\n',
    })
    const all = 'dash\nZ\na\nb%2010\nb%202\nc\n'
    expect(run(['encode', 'logs', '.named/'])).toEqual(success(`${all}d\n`))
    expect(run(['encode', '.'])).toEqual(success(all))
  })

  test.each([
    'logs -o logs/a',
    'logs/ -o ./logs/sub/../a',
    '. -o logs/sub/b',
    'logs -o logs/.hidden',
    'logs -o link',
    'logs -o linked',
    'logs logs/a -o logs/a',
    'logs >>logs/a',
  ])('may not hold an output that is not empty: decode %s', (args) => {
    const { shell } = scratch({ 'logs/a': '%41', 'logs/sub/b': '%42', 'logs/.hidden': '%43', linked: '%44' })
    const script = `ln -s logs/a link; ln -s ../linked logs/link; "$@" decode ${args}`
    expect(shell(script)).toEqual(failure(2, '', /output lies in the input folder .* is not empty/))
    expect(shell('cat logs/a logs/sub/b logs/.hidden linked; ls -A logs').stdout).toBe(
      '%41%42%43%44.hidden\na\nlink\nsub\n',
    )
  })

  test('may hold an output that is new or empty, and lie beside any other', () => {
    const { shell } = scratch({ 'logs/a': 'a b\n', 'logs.txt': 'old' })
    for (const output of ['-o logs/out', '>logs/out', '-o logs/out'])
      expect(shell(`"$@" encode logs ${output} && cat logs/out && : >logs/out`)).toEqual(success('a%20b\n'))
    expect(shell('"$@" encode logs -o logs.txt && cat logs.txt')).toEqual(success('a%20b\n'))
  })

  test('follows links to files only, and passes over pipes', () => {
    const { shell } = scratch({ a: 'a\n' })
    const script = 'mkdir logs; cd logs; ln -s ../a a; ln -s . circle; mkfifo pipe; "$@" encode .'
    expect(shell(script)).toEqual(success('a\n'))
  })

  test('gives each file once, under its own name if it has one there', () => {
    const { shell } = scratch({ 'logs/m': 'm\n', 'logs/z': 'z\n', out: 'out\n' })
    const links =
      'cd logs; ln -s z a; ln -s ../out b; ln -s ../out y; mkdir sub; ln m sub/hard; ln -s ../z sub/z'
    expect(shell(`${links}; "$@" encode .`)).toEqual(success('out\nm\nz\n'))
    expect(shell('"$@" encode logs/z logs/a')).toEqual(success('z\nz\n'))
  })

  test.each(['gone', 'link', 'a/below'])('passes over a link to %s, and says so', (target) => {
    const { shell } = scratch({ 'logs/a': 'a\n', old: 'old' })
    const script = `ln -s ${target} logs/link; "$@" encode logs`
    expect(shell(script)).toEqual(failure(0, 'a\n', /^percent-codec: Passed over logs\/link, a link/))
    expect(shell(': >logs/a; "$@" encode logs -o old || cat old')).toEqual(failure(0, 'old', /Not replaced/))
  })

  test.runIf(process.platform === 'linux')('may hold names that are not UTF-8', () => {
    const script = String.raw`mkdir $'\xff'; echo 1 >$'\xff/a'; echo 2 >$'b\xe8'; echo 3 | gzip >$'b\xe9.gz'
      "$@" encode .; status=$?; rm -r ./*; exit $status`
    expect(scratch().shell(script)).toEqual(success('2\n3\n1\n'))
  })

  test.each(['true', 'touch d/.hidden', 'mkdir d/sub', 'mkfifo d/pipe', 'ln -s gone d/link'])(
    'that yields no file is an error, and leaves the old output: %s',
    (setUp) => {
      const script = `mkdir d; ${setUp}; "$@" encode a d -o old; echo $?; cat old`
      expect(scratch({ a: 'a', old: 'old' }).shell(script)).toEqual(
        failure(0, '2\nold', /folder d holds no file/),
      )
    },
  )

  test('cannot be standard input', () => {
    expect(scratch().shell('"$@" encode <.')).toEqual(failure(2, '', /<stdin>: it is a folder/))
  })

  test('has its errors placed in the file', () => {
    const { run } = scratch({ 'logs/a': 'a\n', 'logs/b.gz': gzipSync('b\n5%\n') })
    expect(run(['decode', 'logs/'])).toEqual(failure(1, 'a\nb\n', /^logs\/b.gz:2:2: /))
  })

  test('may hold more files than can be open at once', () => {
    const files = Array.from({ length: 400 }, (_, i) => [1000 + i, i % 2 ? gzipSync('a\n') : 'a\n'])
    const { shell } = scratch(Object.fromEntries(files))
    expect(shell('ulimit -n 100; "$@" encode .')).toEqual(success('a\n'.repeat(400)))
  })
})

describe('pipes', () => {
  test.each([
    [['show'], 'a%20b\nc', 'a b\n'],
    [['decode', '--csv', '2', '--separator', ','], '1,a%20b\n', '1,a b\n'],
    [['decode', '--csv', 'u', '--header-row', '1'], 'n,u\n1,a%20b\n', 'n,u\n1,a b\n'],
    [['decode', '--json', 'u'], '{"u":"a%20b"}\n', '{"u":"a b"}\n'],
  ])('%j writes while its input is still open', async (args, input, output) => {
    const child = scratch().start(args)
    child.stdin.write(input)
    let written = ''
    child.stdout.on('data', (bytes) => {
      written += bytes
    })
    await vi.waitFor(() => expect(written).toBe(output), 20_000)
  })

  test('a pause does not settle a header, and the command says what it waits for', async () => {
    const child = scratch().start(['encode', '--csv', 'title'])
    const output = text(child.stdout)
    child.stdin.write('Title,Report\nDate,Today\n')
    expect(String(await once(child.stderr, 'data'))).toMatch(/Waiting for 100 rows.*--header-row N/)
    child.stdin.end('\nid,title,n\n1,a b,2\n3,c,4\n')
    expect(await output).toBe('Title,Report\nDate,Today\n\nid,title,n\n1,a%20b,2\n3,c,4\n')
  })

  test('bad data ends the run while its input is still open', async () => {
    const child = scratch().start(['decode'])
    child.stdin.write('5%\n')
    expect(await once(child, 'exit')).toEqual([1, null])
  })

  test.each([
    ['bad data', '5%\n'],
    ['bad data in gzip', gzipSync('5%\n')],
  ])('%s ends the run while a named pipe is still open', async (_, bytes) => {
    const { shell, start, path } = scratch()
    shell('mkfifo pipe')
    const child = start(['decode', 'pipe'])
    const writer = createWriteStream(path('pipe'))
    writer.write(bytes)
    expect(await once(child, 'exit')).toEqual([1, null])
    writer.destroy()
  })

  test('a named pipe is read to its end, however late its writer comes', () => {
    const script =
      'mkfifo pipe; (sleep 0.5; seq 100000 >pipe) & "$@" encode pipe /dev/null | cmp - <(seq 100000)'
    expect(scratch().shell(script)).toEqual(success(''))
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

  test.each(['a', '<a', 'a -o /dev/stdout', 'a -o /dev/fd/1', 'a -o link'])(
    'appending a file to itself is refused: encode %s >>a',
    (args) => {
      // The limit on a file's size ends a run that feeds on its own output.
      const script = `ulimit -f 100; ln -s /dev/stdout link; "$@" encode ${args} >>a`
      const { shell, path } = scratch({ a: 'a\n' })
      expect(shell(script)).toEqual(failure(2, '', /is also the output.*--output/))
      expect(readFileSync(path('a'), 'utf8')).toBe('a\n')
    },
  )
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
    // The signal is raised as the input ends, so it is pending but not yet handled, as it may be at Ctrl-C. Sent from
    // here to a stopped process, it could go to any thread, and that one might not run until the command has ended.
    const hook = `process.stdin.once('end', () => process.kill(process.pid, 'SIGINT'))`
    const { start, cwd } = scratch({ '.hook.cjs': hook })
    vi.stubEnv('NODE_OPTIONS', '--require ./.hook.cjs')
    const child = start(['encode', '-o', 'out'])
    vi.unstubAllEnvs()
    child.stdin.end('a\n'.repeat(500_000))
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT'])
    expect(readdirSync(cwd)).toEqual(['.hook.cjs'])
  })

  test.each([0, 1, 2 ** 17, 2 ** 17 + 1, 800_000])('packs %i lines as one gzip member', (count) => {
    const { run, path } = scratch()
    const lines = Array.from({ length: count }, (_, i) => `${1_000_000 + i}\n`).join('')
    expect(run(['encode', '-o', 'out.gz'], lines)).toEqual(success(''))
    const packed = readFileSync(path('out.gz'))
    expect(gunzipSync(packed).toString() === lines).toBe(true)
    const firstMember = inflateRawSync(packed.subarray(10))
    expect(firstMember.length).toBe(lines.length)
  })

  test.each([
    ['link', 'a.gz', gzipSync, gunzipSync],
    ['link', 'a.br', brotliCompressSync, brotliDecompressSync],
    ['link.gz', 'a', gzipSync, gunzipSync],
  ])('%s, which points to %s, is unpacked and packed', (link, name, pack, unpack) => {
    const { run, path } = scratch({ [name]: pack('a b\n') })
    symlinkSync(name, path(link))
    expect(run(['encode', link, '-o', link])).toEqual(success(''))
    expect(unpack(readFileSync(path(name))).toString()).toBe('a%20b\n')
  })

  test.each(['f -o f', 'other f -o ./f', '-o f <f', 'f -o link', 'link -o f'])(
    'a run that ends in a warning replaces no input: %s',
    (args) => {
      const { shell, path, cwd } = scratch({ f: 'q=1\n', other: 'q=2\n' })
      symlinkSync('f', path('link'))
      expect(shell(`"$@" parse --param Q ${args}`)).toEqual(failure(1, '', /Not replaced.*parameter "Q"/))
      expect(readFileSync(path('f'), 'utf8')).toBe('q=1\n')
      expect(readdirSync(cwd)).toEqual(['f', 'link', 'other'])
    },
  )

  test.each(['f -o f', 'plain f -o ./f', '-o f <f', 'f -o link', '-o f < <(cat f)'])(
    'a packed input stays packed, whatever its name: %s',
    (args) => {
      const { shell } = scratch({ f: gzipSync('a b\n'), plain: '' })
      expect(shell(`ln -s f link; "$@" encode ${args} && gzip -dc <f`)).toEqual(success('a%20b\n'))
    },
  )

  test('so does one that only its link shows to be packed', () => {
    const { shell, path } = scratch({ f: brotliCompressSync('a b\n') })
    expect(shell('ln -s f link.br; "$@" encode link.br -o f')).toEqual(success(''))
    expect(brotliDecompressSync(readFileSync(path('f'))).toString()).toBe('a%20b\n')
  })

  test.each([
    ['other -o f', /^c$/],
    ['-o f < <(printf c)', /^c$/],
    ['--whole f -o f', /^%1F%8B/],
  ])('a packed file that is not unpacked is replaced by plain text: %s', (args, contents) => {
    const { shell } = scratch({ f: gzipSync('a'), other: gzipSync('c') })
    expect(shell(`"$@" encode ${args} && cat f`)).toEqual(success(expect.stringMatching(contents)))
  })

  test('packs .gz on a Node without crc32', () => {
    const script = `echo "delete require('node:zlib').crc32" >old.cjs
      seq 400000 | NODE_OPTIONS='-r ./old.cjs' "$@" encode -o a.gz && gzip -dc a.gz | cmp - <(seq 400000)`
    expect(scratch().shell(script)).toEqual(success(''))
  })

  test.each(['PATH=$PATH', 'PATH=/nowhere', 'PATH=$PWD/bin'])(
    'renames the result into place, with %s',
    (setting) => {
      const { shell, path } = scratch({ a: 'a b\n', 'bin/cp': '#!/bin/sh\nexit 1' })
      const script = `chmod +x bin/cp; chmod 664 a; ln a hard; ${setting} "$@" encode a -o a && cat a hard`
      expect(shell(script)).toEqual(success('a%20b\na b\n'))
      expect(statSync(path('a')).mode & 0o777).toBe(0o664)
    },
  )

  test.each(['out/', 'out/.', 'a/', 'a/b', '.', "$'\\xe9'"])('refuses %s before any work', (name) => {
    const { shell, cwd } = scratch({ a: '5%' })
    expect(shell(`"$@" decode a -o ${name}`)).toEqual(failure(2, '', /Cannot write/))
    expect(readdirSync(cwd)).toEqual(['a'])
  })

  test('writes straight to what is not a file', () => {
    expect(scratch().shell('"$@" encode -t é -o /dev/stdout | cat')).toEqual(success('%C3%A9\n'))
    for (const name of ['/dev/stdout', 'link']) {
      const script = `ln -s /dev/stdout link; "$@" encode -t b -o ${name} >>log.gz; cat log.gz`
      expect(scratch({ 'log.gz': 'a\n' }).shell(script)).toEqual(success('a\nb\n'))
    }
  })
})

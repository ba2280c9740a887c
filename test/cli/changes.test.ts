// The commands `redact` and `edit`.
import { once } from 'node:events'
import { describe, expect, test } from 'vitest'
import { scratch } from './command.ts'
import { converted, filter, latin1 } from './support.ts'

const { raw } = String

describe('redact', () => {
  // In each, `«…»` is a secret.
  test.each([
    ['', raw`[t] "GET /?sig=«SE\xC3\xA9 C#T» HTTP/1.1" 200`],
    ['', raw`{"u":"/?sig=«SE\ud800CRET\\»\n"}`],
    ['--json u', raw`{"u":"\/?a=\u00e9\u0026sig=«S \ud800\n\"T»\u0026b=\/"}`],
    ['--log request', raw`[t] "GET /\x22?sig=«a\nb»&c=\x22 HTTP/1.1" 200 5 "/?sig=x" "-"`],
    ['--logfmt u', raw`sig=x u="/?pwd=«a \"b»&c"`],
    ['--csv 2', 'a,pwd=«b#c d»&e=1'],
    ['--form', 'pwd=«b#c d»&e=1'],
    ['', "f(a=1,sig=«b») g{sig=«c»} body='a=1&pwd=«d»' ids=1,2&sig=«e,f»"],
    ['', '\x1b[1;33mtoken=«a»\x1b[0m 密码，pwd=«b»。'],
    ['', 'token="abc" token= token== /a;sid=«1»;b=2 /?a&amp;sid=«1;2»'],
    ['', 's3://«K:SE/C#T»@b/x@y https://h:80/@me https://h/?to=a@b redis://«:p»@h'],
    ['', raw`u=https%253A%252F%252F«a%253Ab»%2540h "https:\/\/«a:b»@h"`],
    ['', raw`u = "/?a\x3d1\x26key\x3d«b»\x26c\x3d2 /?sig=«d\\x26e»"`],
    ['--param é', raw`[t] "GET /?\xC3\xA9=«a»&b=1 HTTP/1.1" 200`],
    ['', 'https://«x-access-token:abc=»@h/a https://«token:abc%3D»@h/?sig=«b» https://h:80/token=«c»'],
    ['', 'a://«u:p%3A%2F%2F%3A%2F%2Fq%40r»@h/?u=a:%2F%2F«u:p»@h'],
    ['', 'a://«token:%40%3D»@h/ a%3A%2F%2F%5B%3A%3A1%5D%2Fa%40b'],
    ['', raw`/?sig=«a\u0026b»&c=1`],
    ['--log 1 --log request', 'GET /a?sig=«S» 200 5'],
    ['--form', raw`q="&sig=«a\u0026b\x26c»&d=1`],
    ['', 'a://<b@c> a://。%40 ["a://","@"] sig=«d»'],
    ['', '/?u=https://«h&to=a@b&pwd=c@d»&n=1'],
    ['', raw`"/?a=1\x26sig=«b»" "/?sig\x3d«c»"`],
    ['', '<a href="/?a&#x3D;1&amp;sig&#x3D;«b&#x3D;»&amp;c&#x3D;2">'],
    ['', '<a href="/?sig=«a&#43;b&#x2F;c»&#38;d=1&amp;key=«e»&#top">'],
    [
      '',
      'a://«u:a&sig=b@h» a://«u:a;sid=1&c»@h ?u=a%3A%2F%2F«u%3Aa%26sig%3Db%26c»%40h ?u=a://h&sig=«b»&c=d@e',
    ],
    ['', '<a href="/?a&#61;1&amp;sig&#61;«b&#61;»&amp;c&#61;2"> a://«u:p»&#64;h'],
    ['', raw`{"m":"curl \u0027/?sig=«a\u0027b»\u0027 -d \u0027sig=«c»\u0027 \u0022sid=«d»\u0022"}`],
    ['', 'a://@h a://«u:p[/q»@h a://«u:123456/p»@h a://«u:p»@h/x@y a://h/@me/token=«a»'],
    ['', '/?u=a://«u:p»@h#x@y a://h?u=b%3A%2F%2F«u»%40h a://«u»@h:x/y@z a://b/c d@e'],
    ['', 'a://«u@v»@h/x a://«u:p@v»@h a://h/a@b/c@d a://«u:p»@h:x/y@z'],
    ['--csv 2', 'a,a://«u:p q»@h'],
    ['--param *token* --no-defaults', 'a://u:p@h a://token:b=«c@h»'],
    ['--except token_type', '/?token_type=a&token=«b»'],
    ['--param *', '/?=a&b=«c»'],
    ['--param a*é', raw`"/?a\u00e9=«b»&a\u00e8=c"`],
    ['', '/?a%3Bsid=«1»;b /?a&#038;sid=«1;2» /?a&#38;sid=«1;2» /?a%26amp%3Bsid=«1;2»'],
    ['', '/?sig=«a»&b;c /?sig=«a»&#b-c /?sig=«a»&#b'],
    ['', '(a[)-key=«b» a=,b,sig=«c,d»'],
    ['--param пароль', '/?%D0%9F%D0%B0%D1%80%D0%BE%D0%BB%D1%8C=«a»&ПАРОЛЬ=«b»&пар=c'],
    ['--param q --no-defaults', '/?Q=«a»&qq=b&a[q]=«c»'],
    ['', '\ufeffsig=«a»\r'],
    ['--form', ';??sig=«a?b»'],
    ['', raw`\x22'a&pwd=«b»'`],
    ['', 'a://«u:&#p»&#64;h a://h%#64;@x a://«u:&sig=b@h» ://u:&sig=«b@h»'],
    ['', 'a://token=«:%/@» a://@://u@ a://@a://q@ s://«token=pass%3D@»'],
    ['', 'sig&#x3Dab;c sig=«a?»#b; s://u:;key&#61;«k» t:%2F%2F{token%3D%26%40'],
  ])('%s on %s', async (flags, line) => {
    const masked = `${line.replace(/«.*?»/g, 'REDACTED')}\n`
    expect(await converted(`redact ${flags}`.trim(), `${line.replace(/[«»]/g, '')}\n`)).toBe(masked)
    expect(await converted(`redact ${flags}`.trim(), masked)).toBe(masked)
  })

  test('a raw plus in a name is a space', () => {
    expect(scratch().run(['redact', '-q', '--param', 'a b'], '/?a+b=1&a%2Bb=2&%61+b=3\n').stdout).toBe(
      '/?a+b=REDACTED&a%2Bb=2&%61+b=REDACTED\n',
    )
  })

  test('counts a value for each pattern of the user that matches', () => {
    expect(scratch().run(['redact', '--param', 'a*', '--param', '*b'], 'ab=1\n').stderr).toContain(
      'a*: 1, *b: 1',
    )
  })

  test('counts userinfo once, whatever it holds', () => {
    expect(scratch().run(['redact'], 'a://:&sig=@a://c@\n').stderr).toContain('userinfo: 1')
  })

  test('bad escapes and bytes are data', async () => {
    expect((await filter('redact', latin1('%\xff%E9 sig=\xff%\n'))).output).toEqual(
      latin1('%\xff%E9 sig=REDACTED\n'),
    )
  })

  test('a long line is masked whole, and one past the limit is not written at all', async () => {
    const line = `${'a'.repeat(65_400)}&sig=${'s'.repeat(300)}\n`
    expect(await converted('redact', line)).toBe(line.replace(/s+\n/, 'REDACTED\n'))
    const { output, error } = await filter('redact --max-record 64k', `${'sig=a\n'.repeat(20_000)}${line}`)
    expect(error).toMatch(/^20001:1: .*limit/)
    expect(`${output}`).toBe('sig=REDACTED\n'.repeat(20_000))
  })

  test.each([
    ['', Buffer.from('sig=a\n', 'utf16le'), /UTF-16/],
    ['--json u', 'sig=a\n', /not JSON; use --urls [^,]*$/],
  ])('%s lets nothing through unread', async (flags, input, message) => {
    const { output, error } = await filter(`redact ${flags}`.trim(), input)
    expect([`${output}`, error]).toEqual(['', expect.stringMatching(message)])
  })

  test('counts what it has masked, which is no warning', () => {
    const { run } = scratch({ f: 'a://u:p@h/?token=1&token=2&mail=3\n' })
    const { status, stderr } = run(['redact', '--param', 'mail', '--param', 'typo', 'f', '-o', 'f'])
    expect([status, stderr]).toEqual([0, 'percent-codec: Masked mail: 1, typo: 0, *token*: 2, userinfo: 1\n'])
    expect(run(['redact', '-q', 'f'])).toMatchObject({
      stdout: 'a://REDACTED@h/?token=REDACTED&token=REDACTED&mail=REDACTED\n',
      stderr: '',
    })
  })

  test('writes each line as it comes', async () => {
    const child = scratch().start(['redact'])
    child.stdin.write('/?sig=a\n/?sig=b')
    expect(`${(await once(child.stdout, 'data'))[0]}`).toBe('/?sig=REDACTED\n')
  })

  test.each([
    ['--mask a&b', /--mask takes only/],
    ['--no-defaults', /nothing would be masked; use --param/],
    ['--param a,b', /give each name by itself/],
    ['--invalid keep', /--invalid does not apply/],
    ['--csv a --separator E', /--separator/],
  ])('%s is bad usage', (flags, message) => {
    expect(scratch().run(['redact', ...flags.split(' ')])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    })
  })
})

describe('edit', () => {
  test.each([
    [
      '--drop a --json u',
      raw`{"u":"\/\ud800?b=\/\u0026a=1\u0026c=\""}`,
      raw`{"u":"\/\ud800?b=\/\u0026c=\""}`,
    ],
    ['--sort --json u', raw`{"u":"\/?b=\/\u0026a=1"}`, raw`{"u":"\/?a=1\u0026b=\/"}`],
    [
      '--set c=1 --urls',
      '<a href="/?a=1&amp;b=2#f">, http://h/.',
      '<a href="/?a=1&amp;b=2&amp;c=1#f">, http://h/?c=1.',
    ],
    ['--drop a --urls --csv 2', '1,"x ""/?a=1&b=2"" /?a=3"', '1,"x ""/?b=2"" /"'],
    ['--drop a', raw`[t] "GET /?a=1#x&b=\x22 HTTP/1.1" 200`, raw`[t] "GET /?b=\x22 HTTP/1.1" 200`],
    ['--set a=1 --set a=2 --set b=', 'x=0&b=9', 'x=0&b=&a=1&a=2'],
    ['--set a=1', 'n-a', 'n-a'],
    ['--only a --only b --sort', '/?a=1&&b=2&c=3', '/?a=1&&b=2'],
    ['--drop a', '/?&', '/?&'],
    ['--drop a --urls', '/?b=1&c=2&a=3&amp;d=4', '/?b=1&c=2&amp;d=4'],
    ['--drop a --json u', raw`{"u":"/\u003fa=1&b=2"}`, raw`{"u":"/\u003fb=2"}`],
    ['--set a=1 --log referer', '[t] "GET / HTTP/1.1" 200 5 "-" "-"', '[t] "GET / HTTP/1.1" 200 5 "-" "-"'],
    ['--drop a --log 2', 'x a=1 y', 'x "" y'],
    ['--drop a --csv 1 --separator ,', 'a=1', '""'],
    ['--drop a --csv 1 --separator ,', 'a=1&"b,2', '"""b",2'],
  ])('%s on %s', async (flags, input, output) => {
    expect(await converted(`edit ${flags}`, `${input}\n`)).toBe(`${output}\n`)
  })

  test.each([
    ['', /nothing to change; use --drop, /],
    ['--set a', /--set takes NAME=VALUE/],
  ])('%j is bad usage', (flags, message) => {
    expect(scratch().run(`edit ${flags}`.trim().split(' '))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    })
  })
})

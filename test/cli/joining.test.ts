// Several inputs in one output, and what a result without a value may replace.
import { readdirSync, readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { failure, scratch, success } from './command.ts'

describe('several tables', () => {
  test.each([
    ['LF', ['n,u\n1,%41\n', 'n,u\n2,%42\n', 'n,u\n3,%43'], 'n,u\n1,A\n2,B\n3,C'],
    ['CRLF', ['n,u\r\n1,%41\r\n', 'n,u\r\n2,%42\r\n'], 'n,u\r\n1,A\r\n2,B\r\n'],
    ['CR', ['n,u\r1,%41', 'n,u\r2,%42\r', 'n,u\r'], 'n,u\r1,A\n2,B\r'],
    ['byte order marks', ['\ufeffn,u\n1,%41', '\ufeffn,u\n2,%42\n'], '\ufeffn,u\n1,A\n2,B\n'],
    ['quotes', ['n,u\n1,%41\n', '"n","u"\n2,%42\n'], 'n,u\n1,A\n2,B\n'],
    ['no rows', ['n,u', 'n,u', 'n,u\n', 'n,u\n2,%42\n'], 'n,u\n2,B\n'],
    ['empty files', ['', '\n', 'n,u\n1,%41\n', '', 'n,u\n2,%42\n'], '\nn,u\n1,A\n2,B\n'],
    ['an empty row', ['n,u\n1,%41\n', 'n,u\n\n2,%42\n'], 'n,u\n1,A\n\n2,B\n'],
    ['titles', ['May\nn,u\n1,%41\n', 'June\n\nn,u\n2,%42\n'], 'May\nn,u\n1,A\n2,B\n'],
    ['sep= lines', ['sep=;\nn;u\n1;%41\n', 'sep=;\nn;u\n2;%42\n'], 'sep=;\nn;u\n1;A\n2;B\n'],
    ['one column', ['u\n%41\n', gzipSync('u\n%42\n')], 'u\nA\nB\n'],
  ])('get one header, with %s', (_, tables, joined) => {
    expect(scratch({ ...tables }).run(['decode', '--csv', 'u', '.'])).toEqual(success(joined))
  })

  test('by number they have a header only with --header-row', () => {
    const { run } = scratch({ a: 'n\tu\n1\ta b\n', b: 'n\tu\n2\tc\n' })
    expect(run(['encode', '--tsv', '2', '.'])).toEqual(success('n\tu\n1\ta%20b\nn\tu\n2\tc\n'))
    expect(run(['encode', '--tsv', '2', '--header-row', '1', '.'])).toEqual(success('n\tu\n1\ta%20b\n2\tc\n'))
  })

  test.each(['decode', 'show', 'redact -q', 'edit --urls --sort'])(
    '%s joins none by their names alone',
    (flags) => {
      const { run } = scratch({ 'a.csv': 'n,u\n1,a\n', 'b.csv': 'n,u\n2,b\n', 'c.txt': 'u,n\nc,3\n' })
      const join = (...more) => run([...flags.split(' '), ...more])
      expect(join('.')).toEqual(failure(2, '', /a\.csv and \S*b\.csv are tables.*--csv '\*'.*--header-row 1/))
      const advised = ['--csv', '*', '--header-row', '1', 'a.csv']
      expect(join(...advised, 'b.csv')).toEqual(success('n,u\n1,a\n2,b\n'))
      expect(join(...advised, 'c.txt')).toEqual(failure(1, 'n,u\n1,a\n', /The headers differ/))
    },
  )

  test('a pipe may pause within the line break of its header', () => {
    const pipe = String.raw`printf 'n,u\r'; sleep 1; printf '\n2,%%42\r\n3,%%\r\n'`
    const script = `(${pipe}) | "$@" decode --csv u --header-row 1 a -`
    expect(scratch({ a: 'n,u\r\n' }).shell(script)).toEqual(failure(1, 'n,u\r\n2,B\r\n', /^<stdin>:3:3: /))
  })

  test.each([
    ['u,n\n%42,2\n', /^b:1:1: The headers differ. Column 1 is "u" here, and "n" in a;/],
    ['June\nn,u,x\n2,%42,3\n', /^b:2:1: .*Column 3 is "x" here, and missing in a/],
    ['u\n%42\n', /Column 1 is "u" here/],
    ['n,U\n2,%42\n', /Column 2 is "U" here/],
    ['n;u\n2;%42\n', /The separator is ";" here, and "," in a/],
  ])('stop at %j', (b, message) => {
    const { run } = scratch({ a: 'n,u\n1,%41\n', b })
    expect(run(['decode', '--csv', 'u', 'a', 'b'])).toEqual(failure(1, 'n,u\n1,A\n', message))
  })
})

describe('a run that warns', () => {
  const TABLE = 'n,u,none\n1,/p?q=a\n2,/p?q=b\n'

  test.each([
    'parse --param typo',
    'extract --param typo',
    'extract --param typo --to csv',
    'extract --param typo --param other --to csv',
    'extract --param typo --part host --field none',
    'extract --param typo --part host --field none --to csv',
  ])('and has written no value replaces only an empty file: %s', (flags) => {
    const { shell, path, cwd } = scratch({ f: TABLE, empty: '' })
    const refusal = failure(1, '', /"typo".*\nf: Not replaced, since the result holds no value/)
    expect(shell(`cat f | "$@" ${flags} --csv u -o f`)).toEqual(refusal)
    expect(readFileSync(path('f'), 'utf8')).toBe(TABLE)
    const output = flags.includes('--to') ? 'empty' : 'new'
    expect(shell(`"$@" ${flags} --csv u f -o ${output}`)).toEqual(failure(0, '', /"typo"/))
    expect(new Set(readdirSync(cwd))).toEqual(new Set(['empty', 'f', output]))
  })

  test.each([
    ['--field n --to csv', 'n,typo\n1,\n2,\n'],
    ['--part path', '{"path":"/p","typo":null}\n'.repeat(2)],
  ])('and has written values replaces a file that is no input: extract %s', (flags, rows) => {
    const { shell } = scratch({ f: TABLE, old: 'old' })
    const extract = `"$@" extract --csv u --param typo ${flags} f -o`
    expect(shell(`${extract} old && cat old`)).toEqual(failure(0, rows, /"typo"/))
    expect(shell(`${extract} f || cat f`)).toEqual(failure(0, TABLE, /also an input/))
  })
})

test('a run that does not warn may empty a file', () => {
  expect(scratch({ old: 'old' }).shell('"$@" parse --param q -o old && cat old')).toEqual(success(''))
})

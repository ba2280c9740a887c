import fc from 'fast-check'
import { encode } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import { dataTest, readData } from '../support/data.ts'
import { converted, filter, inChunks, latin1, refusal } from './support.ts'

describe('finding the column', () => {
  // Each @ stands for a cell of the column, and each ~ for a space elsewhere.
  test.each([
    ['title', 'id,title\n1~,@\n2,@\n'],
    ['title', 'id;title;price\r\n1;@;1,5\r\n2;@;2,5'],
    ['title', 'a,b\ttitle\n1,2\t@\n'],
    ['title', 'title|id\r@|1\r@|2\r'],
    ['title', '\ufeff"Title","id"\n"@","1"\n'],
    ['TITLE', 'id, title \n1,@\n'],
    ['Été', 'id,e\u0301te\u0301\n1,@\n'],
    ['page title', 'id,Page~Title\n1,@\n'],
    ['title', 'title,Title\n@,x~y\n'],
    ['title', 'id,~title,~n\n1,~@,~2\n2,~"@",~3\n'],
    ['title', '"two\nlines",title\n1,@\n'],
    ['title', 'sep=;\nid;title\n1;@\n'],
    ['title', 'Sales~report,~2024\nid,title\n1,@\n'],
    ['title', 'Title\nExported~today\n\nid,title\n1,@\n'],
    ['title', 'Titles,,\n,,\nid,title,n\n1,@,2\n'],
    ['title', 'Title,My~report\n\nid;title;n\n1;@;2\n'],
    ['title', 'Author,Me~too\n\nid,title\n1,@\n'],
    ['title', 'Exported,2024-01-02\nid,title\n1,@\n'],
    ['title', '"Best~of\nid,title\n1,"@"\n'],
    ['title', '\n\nid,title\n\n1,@\n,\n2\n3,@,x~y\n4,""\n'],
    ['title', 'title\n@\n\n"@"\n'],
    ['title', ',title\n0,@\n'],
    ['title', ',title,tag\n0,@,title\n1,@,x~y\n'],
    ['title', 'Title,Report\nDate,Today\n\nid,title,n\n1,@,2\n'],
    ['title', 'Report,Title,By\nQ1,x~y,Me\n\nid,n,title,m\n1,2,@,3\n'],
    ['uri', '#Fields:~date,uri\n1~,@\n'],
    ['title', 'id,title,kind\n1,@,title\n'],
    ['title', 'title,kind\n@,book\ntitle,book\n'],
    ['url', 'url,n\n@,1,\nURL,2,3\n'],
    ['title', 'id,title'],
    ['title', ''],
    ['2', '\n,\n'],
    ['2', ',"\n"\r\n'],
    ['2', '1,@,x~y\n2,@\n'],
    ['2', 'My~list\n1;@;1,5\n2;@;2\n'],
    ['2', '1,5\t@\n2,5\t@\n'],
    ['1', '@\n@'],
    ['1', '@;x~y'],
    ['2024', 'name,2024\nx~y,@\n'],
  ])('%s in %j', async (column, table) => {
    const fill = (value) => table.replaceAll('@', value).replaceAll('~', ' ')
    expect(await converted(['encode', '--csv', column], fill('é b'))).toBe(fill('%C3%A9%20b'))
  })

  test.each([
    ['--csv 2 --header-row 2', 'x y,x y\nid,a b\n1,a b\n', 'x y,x y\nid,a b\n1,a%20b\n'],
    ['--csv 2 --header-row 3', '"t\nx"\nid,u v\n1,a b\n', '"t\nx"\nid,u v\n1,a%20b\n'],
    ['--csv u --header-row 2', 'a,u\r\nu,a\r\na b,a b', 'a,u\r\nu,a\r\na%20b,a b'],
    ['--csv u --separator :', 'id:u\n1:a,b\n', 'id:u\n1:a%2Cb\n'],
    ['--csv 2 --separator tab', 'a,b\tc,d\n', 'a,b\tc%2Cd\n'],
    ['--csv u', 'u\nHello, you\nBye, you\n', 'u\nHello%2C%20you\nBye%2C%20you\n'],
    ['--csv 2 --separator ,', ', \n,"\n"\n', ',%20\n,"%0A"\n'],
    ['--csv u', 'id,u\n1, a\n', 'id,u\n1,%20a\n'],
  ])('%s on %j', async (flags, input, output) => {
    expect(await converted(`encode ${flags}`, input)).toBe(output)
  })

  test.each([
    ['x', 'Report\n\nid;Page title\n1;2\n', /^3:1: There is no column "x"; found "id", "Page title"/],
    ['id,name', 'id,name,n\n1,x,2\n', /^1:1: There is no column "id,name"; name each column by itself/],
    ['x', 'id,name\n1,x\n2,y\n', /^1:1: There is no column "x" in what .*; found "id", "name"/],
    ['links', 'Links\nid,url\n1,a\n', /^2:1: This row does not fit .* "links".*; found "id", "url"/],
    ['url', 'url,,\n,,url\n,,a b\n', /^2:1: .*named here and in a row above.*--header-row/],
    ['url', 'url,,\nx y,url,z\nu v,a b,w\n', /^2:1: .*named here and in a row above.*--header-row/],
    ['title', 'Title,,\n,,\nid,title,n\n1,a b,2\n', /^3:1: .*named here and in a row above.*--header-row/],
    ['title', 'a,title,\ntitle,a b,x\n', /^2:1: .*named here and in a row above.*--header-row/],
    ['title', 'Title,Report,Draft\nid,title,n\n1,a,2\n', /^2:1: .*--header-row/],
    ['title', 'Title,My report\nDate,today\nid,title\n1 1,a b\n', /^3:1: .*--header-row/],
    ['1', 'Report\nby Ann\nQ1\nurl,n\na,1\n', /^4:1: The separator is ambiguous.*--separator/],
    ['2', 'By,Ann\nOn,Monday\nAt,noon\nFor,you\nid;url\n1;a\n', /separator is ambiguous/],
    ['x', 'id,name\r\r\n1,a\r\r\nb,x\r\r\n', /no column "x" in what looks like the header/],
    ['3', 'id,name\n1,x\n', /no column "3"; found "id", "name"/],
    ['url', 'URL,id,Url\n1,2,3\n', /^1:1: .*ambiguous among "URL", "id", "Url".*1 or 3/],
    ['*', 'a,b\n1,"x\n\ty\n\tz\n\tw"\n', /separator is ambiguous.*--separator/],
    ['2', 'a,b\n1,"x\n;y\n;z\n;w"\n', /separator is ambiguous.*--separator/],
    ['u', 'a;u;b,u,c\n', /separator is ambiguous.*--separator/],
    ['2', '1,5;a\n2,5;b\n', /separator is ambiguous: "," gives "1", "5;a", and ";" gives "1,5", "a"/],
    ['title', 'title,n\n1,a,2\n2,title,3\n3,b,4\n', /^1:1: .*--header-row/],
    ['title', 'title,n\n1,a,2\n2,b,3\n', /^2:1: .*--header-row/],
    ['uri', '#fields\tts\turi\n1\ta\n', /^1:1: A #Fields line[^-]*$/],
    ['uri', '#Version: 1\n#Fields: date uri\n1\ta\n', /^2:1: A #Fields line/],
    ['u', 'n\tu\n1\t"a\n2\tb"\n', /^2:3: .*--tsv/],
    ['title', 'Title,Report,\nDate,Today,\n,,\nid,title,n\n1,a,2\n', /^4:1: .*--header-row/],
    ['url', 'URL,https://h.example\n\nid,url\n1,a\n', /^3:1: .*--header-row/],
    ['title', 'Title,Report\nid,title\n1,a\n', /^2:1: .*--header-row/],
    ['2', Buffer.from('\ufeffid\tu\r\n1\ta b\r\n', 'utf16le'), /^1:1: .*UTF-16.*--encoding/],
    ['u', Buffer.from('id,u\n1,a\n', 'utf16le'), /not UTF-8.*--encoding/],
    ['u', Buffer.from('\ufeffid,u\n1,a\n', 'utf16le'), /not UTF-8.*--encoding/],
  ])('%s is refused in %j', async (column, table, error) => {
    expect(await refusal(['encode', '--csv', column], table)).toMatch(error)
  })
})

test.each(['"id"\t"u"\n"1"\t"a"\n', 'id,u\n1,a\n', 'id;u\n1;a\n'])(
  '--tsv on %j names --csv',
  async (table) => {
    expect(await refusal('encode --tsv u', table)).toMatch(/^1:1: There is no column "u".*use --csv/)
  },
)

describe('editing', () => {
  test.each([
    ['encode', ',', '"a ""b"",\r\nc"', '"a%20%22b%22%2C%0D%0Ac"'],
    ['encode --set path', ',', 'a;b', 'a;b'],
    ['encode --set path', ';', '"a; b"', '"a;%20b"'],
    ['encode', ',', '5" disk', '5%22%20disk'],
    ['encode', ',', '"Weird Al" Y', '%22Weird%20Al%22%20Y'],
    ['encode', '\t', '"open', '%22open'],
    ['encode --charset gbk', ',', '你', '%C4%E3'],
    ['decode', ',', 'a%2Cb', '"a,b"'],
    ['decode', ';', 'a%2Cb', 'a,b'],
    ['decode', '\t', 'a%09b', '"a\tb"'],
    ['decode', ',', '%22%22a%0D%0A%22', '"""""a\r\n"""'],
    ['decode', ',', '"a""%22"', '"a"""""'],
    ['decode', ',', '"%41"', '"A"'],
    ['decode', ',', '5" disk', '5" disk'],
    ['decode --plus', ',', 'a+b', 'a b'],
    ['show', ',', '%2C%22%0A5%', '",%22%0A5%"'],
  ])('%s with %j: %j', async (flags, separator, cell, result) => {
    const table = (value) =>
      `n,u,x\r\n12345678901234567890,@,"%20"\n`.replaceAll(',', separator).replace('@', value)
    expect(await converted(`${flags} --csv u`, table(cell))).toBe(table(result))
  })

  test('a lone column is quoted for any separator', async () => {
    expect(await converted('decode --csv u', 'u\na%2Cb\na%3Bb\n%41\n')).toBe('u\n"a,b"\n"a;b"\nA\n')
  })

  test('other columns may hold any bytes', async () => {
    const { output } = await filter('encode --csv u', latin1('u,\xe9\na b,\xff\0\n'))
    expect(output).toEqual(latin1('u,\xe9\na%20b,\xff\0\n'))
  })

  test.each([
    ['decode', '2,"é""\n""5%"\n', /^4:4: .*"%"/],
    ['decode', '2,%FF\n3,"open\n', /^3:3: .*not UTF-8/],
    ['encode', latin1('2,\xc3\n3,\xa9\n'), /^3:3: .*--encoding/],
    ['encode', '2,"open\n3,"b"\n', /^3:3: .*quote.*not closed/],
    ['encode --max-record 8', '2,abcdef\n', /^3:1: .*8 bytes.*--max-record/],
  ])('%s stops at %j, after the rows before it', async (flags, rows, error) => {
    const result = await filter(`${flags} --csv u`, Buffer.concat([latin1('n,u\n1,a\n'), Buffer.from(rows)]))
    expect(result.error).toMatch(error)
    expect(result.output.toString()).toBe('n,u\n1,a\n')
  })

  test('--invalid keep takes an open quote as text', async () => {
    expect(await converted('encode --csv u --invalid keep', 'n,u\n1,"a\n2,b c')).toBe('n,u\n1,%22a\n2,b%20c')
  })

  test('a row of 4 MiB is the longest by default', async () => {
    const table = (length) => `n,u\n1,a\n2,"${'a'.repeat(length - 5)}"\n`
    expect((await inChunks('encode --csv u', table(4 << 20), 4096)).error).toBeUndefined()
    expect((await inChunks('encode --csv u', table((4 << 20) + 1), 4096)).error).toMatch(
      /^3:1: .*4194304 bytes/,
    )
  })

  test('any table goes there and back', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab ,;|\t"\r\n%é😀='), maxLength: 12 })
    const rows = fc.array(fc.tuple(cell, cell, cell), { maxLength: 6 })
    await fc.assert(
      fc.asyncProperty(rows, fc.constantFrom(...',;|\t'), async (cells, separator) => {
        fc.pre(separator !== '\t' || !cells.flat().some((text) => text.includes('\t') && /[\r\n]/.test(text)))
        const needsQuotes = (text) => /["\r\n]/.test(text) || text.includes(separator)
        const quoted = (text) => `"${text.replaceAll('"', '""')}"`
        const write = (text) => (needsQuotes(text) ? quoted(text) : text)
        const table = (change) =>
          [['x', 'u', 'y'], ...cells]
            .map(([x, u, y]) => [write(x), change(u), write(y)].join(separator))
            .join('\r\n')
        const stillQuoted = (text) => (needsQuotes(text) ? quoted(encode(text)) : encode(text))
        expect(await converted('encode --csv u', table(write))).toBe(table(stillQuoted))
        expect(await converted('decode --csv u --allow-formulas', table(encode))).toBe(table(write))
      }),
      { numRuns: 100 },
    )
  })
})

describe('formulas', () => {
  const table = (cell) => `n,u\n1,${cell}\n`

  test.each(['=1+1', '+cmd|x', '-2+F(3)', '-A!B', '@SUM(A1)', '\t=1', ' =1', '＝1'])('%j', async (text) => {
    const input = table(encode(text))
    expect(await refusal('decode --csv u', input)).toMatch(/^2:3: .*--quote-formulas.*--allow-formulas/)
    expect(await converted('decode --csv u --quote-formulas', input)).toBe(table(`'${text}`))
    expect(await converted('decode --csv u --allow-formulas', input)).toBe(table(text))
  })

  test.each(['+33 1 23', '+1 (555) 123-4567', '-1.5e+3', '-5 %', '-5 €', 'a=b', '-2+3', '- item', '！'])(
    '%j is none',
    async (text) => {
      expect(await converted('decode --csv u', table(encode(text)))).toBe(table(text))
    },
  )

  test('one that decoding does not touch is copied', async () => {
    expect(await converted('decode --csv u', table('=A1'))).toBe(table('=A1'))
  })

  test('show leaves them as written, or quotes them inside the quotes that the cell needs', async () => {
    expect(await converted('show --csv u', table('%3DF(1%2C2)'))).toBe(table('%3DF(1%2C2)'))
    expect(await converted('show --csv u --quote-formulas', table('%3DF(1%2C2)'))).toBe(table(`"'=F(1,2)"`))
  })

  test('a sign that only decoding brings out is one, in TSV too', async () => {
    expect(await refusal('decode --tsv 2', 'a\t%2Ditem')).toMatch(/^1:3: .*formula/)
    expect(await converted('decode --tsv 2', 'a\t@me%20too')).toBe('a\t@me too')
  })
})

test('only the first U+FEFF of a file is its byte order mark', async () => {
  const flags = 'encode --csv 1 --separator ;'
  expect(await converted(flags, '\ufeff;x\n')).toBe('\ufeff;x\n')
  expect(await converted(flags, '\ufeff\ufeff;x\n')).toBe('\ufeff%EF%BB%BF;x\n')
})

test('names and numbers mix, in any order, and a column is converted once', async () => {
  expect(await converted('encode --csv c --csv 1 --csv A', 'a;b;c\n ; ; \n')).toBe('a;b;c\n%20; ;%20\n')
})

dataTest('TSV keeps every row of a text whose lines start with quotes', async () => {
  const titles = readData('corpus/text-zh.txt')
    .trimEnd()
    .split('\n')
    .map((title) => title.replaceAll('\t', ' '))
  const table = (convert) => `id\ttitle\n${titles.map((title, id) => `${id}\t${convert(title)}\n`).join('')}`
  expect((await converted('encode --tsv title', table(String))) === table((title) => encode(title))).toBe(
    true,
  )
})

test.each([
  ['url', 'ｕｒｌ'],
  ['url', '\u00a0URL '],
  ['STRASSE', 'Straße'],
  ['οδοσ', 'ΟΔΟΣ'],
  ['é', 'e\u0301'],
  ['a"b', '"a""b"'],
  ['a\nb', '"a\nb"'],
  ['(a,b)', '"(a,b)"'],
  ['"', '""""'],
])('the name %j finds the cell %j, in the header or in a row that contradicts it', async (name, cell) => {
  const args = ['decode', '--csv', name]
  const table = (value) => `Report\nx;y;${cell}\n${`1;2;${value}\n`.repeat(50)}`
  expect(await converted(args, table('%41'))).toBe(table('A'))
  expect(await refusal(args, `${table('%41')}${cell}|x|y\n`)).toMatch(/named here and in a row above/)
})

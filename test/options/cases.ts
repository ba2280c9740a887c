// To add an option, add a line to the group of each kind of entry that takes it.
import { gzipSync } from 'node:zlib'
import { charset } from 'percent-codec/charset'

/** The data is refused. A TypeError, or bad usage, does not count. */
export const REFUSED = Symbol('refused')

/**
 * A case is for the first of its options, and the others are what that one needs. It runs through each entry of its
 * group that documents them all. Without the first option the result must differ, except in the entries where that is
 * the default.
 */
type Case = [options: object, input: unknown, result: string | typeof REFUSED, isDefaultIn?: RegExp]

const gbk = charset('gbk')
const BAD_BYTE = Buffer.of(0xff)
const utf16 = (text) => Buffer.from(text, 'utf16le')
const refuse = () => {
  throw Object.assign(new Error('Refused'), { status: 403 })
}

/** How records are found is the same in every command. `write` gives its result for a record that holds `q=A`. */
function reading(value: string, write: (before: string, after: string) => string, needs = {}): Case[] {
  const row = (options, before, after): Case => [
    { ...options, ...needs },
    before + value + after,
    write(before, after),
  ]
  return [
    row({ csv: 'u' }, 'n,u\n%31,', '\n'),
    row({ tsv: 'u' }, 'n\tu\n%31\t', '\n'),
    row({ json: 'u' }, '{"n":"%31","u":"', '"}\n'),
    row({ log: 2 }, '%31 ', '\n'),
    row({ logfmt: 'u' }, 'n=%31 u=', '\n'),
    row({ separator: ':', csv: 'u' }, 'n:u\n1:', '\n'),
    row({ headerRow: 2, csv: 'u' }, 'u,n\nn,u\n1,', '\n'),
    [{ maxRecord: 8, csv: 'u', ...needs }, `n,u\n1234567890,${value}\n`, REFUSED],
  ]
}

/** Without its format, `redact` would mask the value all the same. A row of text shows the difference. */
function besideSecret([options, input, result]: Case): Case {
  const withSpace = (text: string) =>
    text.replace('q=A', 'log' in options || 'logfmt' in options ? 'q=A#b' : 'q=A b')
  return [options, withSpace(`${input}`), result]
}

/** The groups, by a pattern for the names of their entries. */
export const CASES: [entries: RegExp, cases: Case[]][] = [
  [
    /^(?:pc |create)?encode/i,
    [
      [{ set: 'path' }, 'a/ ', 'a/%20'],
      [{ keep: '/' }, 'a/ ', 'a/%20'],
      [{ escape: 'a' }, 'ab', '%61b'],
      [{ plus: true }, 'a b', 'a+b'],
      [{ keepEscapes: true }, '%41', '%41'],
      [{ hex: 'lower' }, '/', '%2f'],
      [{ charset: gbk }, '支', '%D6%A7'],
      [{ charset: gbk, lines: true }, '支\n付\n', '%D6%A7\n%B8%B6\n'],
      [{ lines: true }, 'a b\nc', 'a%20b\nc', /^pc/],
      [{ stream: true, keepEscapes: true }, 'a%4', 'a'],
      [{ binary: true }, BAD_BYTE, '%FF', /^create/],
      [{ binary: true, csv: 1 }, BAD_BYTE, '%FF'],
      [{ maxRecord: 2, lines: true, charset: gbk }, '支付\n', REFUSED],
      [{ allowMissing: true, json: 'u' }, '{}', '{}'],
      [{ urls: true, set: 'uri', lines: true }, 'é //h/é?a=1', 'é //h/%C3%A9?a=1'],
      [{ text: 'a b' }, '', 'a%20b\n'],
      [{ whole: true }, 'a\n', 'a%0A'],
      [{ null: true }, 'a\n', 'a\0'],
      [{ nullInput: true }, 'a\n\0', 'a%0A\n'],
      [{ encoding: 'utf-16le' }, utf16('é'), '%C3%A9'],
      ...reading('q=A', (before, after) => `${before}q%3DA${after}`),
    ],
  ],
  [/^(?:encode|encodeAll|(?:create)?EncodeStream)$/, [[{ invalid: 'replace' }, '\ud800', '%EF%BF%BD']]],
  [/^createEncode/, [[{ binary: false, lines: true }, BAD_BYTE, REFUSED]]],
  [/^pc encode/, [[{ invalid: 'replace' }, BAD_BYTE, '%EF%BF%BD']]],
  // Bytes hold no half of a surrogate pair, so nothing is invalid here.
  [/^encode(?:Bytes|Into|Column|Vector)/, [[{ invalid: 'replace' }, 'é', '%C3%A9', /./]]],
  [
    /^(?:pc |create)?(?:decode|show)/i,
    [
      [{ set: 'form' }, 'a+b', 'a b'],
      [{ keep: '/' }, '%2F%41', '%2FA'],
      [{ plus: true }, 'a+b', 'a b'],
      [{ invalid: 'keep' }, '5%', '5%'],
      [{ display: true }, '%1B%41', '%1BA'],
      [{ charset: gbk }, '%D6%A7', '支'],
      [{ charset: gbk, lines: true }, '%D6%A7\n%B8%B6\n', '支\n付\n'],
      [{ fallbackCharset: gbk }, '%D6%A7%B8%B6', '支付'],
      [{ lines: true, invalid: 'keep' }, '%0A%41\n', '%0AA\n', /^pc/],
      [{ stream: true }, 'a%4', 'a'],
      [{ times: 2 }, '%2541', 'A'],
      [{ allowMissing: true, json: 'u' }, '{}', '{}'],
      [{ quoteFormulas: true, csv: 1 }, '%3DA1', "'=A1"],
      [{ allowFormulas: true, csv: 1 }, '%3DA1', '=A1'],
      [{ urls: true }, '%41 /?%41=1', '%41 /?A=1'],
      [{ text: '%41' }, '', 'A\n'],
      [{ whole: true, null: true }, 'a\nb', 'a\nb\0'],
      [{ null: true }, 'a\n', 'a\0'],
      [{ encoding: 'utf-16le' }, utf16('é%41'), 'éA'],
      ...reading('q=%41', (before, after) => `${before}q=A${after}`),
    ],
  ],
  [/^(?:decode(?:Bytes|Into)|(?:create)?DecodeStream)/, [[{ binary: false }, '%FF', REFUSED]]],
  [/^pc show/, [[{ lines: true }, '%41\n', 'A\n', /./]]],
  [/^(?:decodeColumn|pc decode)/, [[{ binary: true }, '%FF', '\ufffd']]],
  [
    /^(?:pc |create)parse/i,
    [
      [{ lines: true }, 'q=A\n', '{"q":"A"}\n', /./],
      [{ text: 'q=A' }, '', '{"q":"A"}\n'],
      [{ param: 'q' }, 'q=A', 'A\n'],
      [{ nested: true }, 'q[]=A', '{"q":["A"]}\n'],
      [{ to: 'objects' }, 'q=A', '[{"q":"A"}]'],
      [{ allowMissing: true, json: 'u', param: 'q' }, '{}', ''],
      ...queries({}),
    ],
  ],
  [
    /^(?:pc |create)extract/i,
    [
      [{ lines: true, param: 'q' }, 'q=A\n', '{"q":"A"}\n', /./],
      [{ text: 'q=A', param: 'q' }, '', '{"q":"A"}\n'],
      [{ param: 'q', part: 'path' }, '/p?q=A', '{"path":"/p","q":"A"}\n'],
      [{ part: 'path', param: 'q' }, '/p?q=A', '{"path":"/p","q":"A"}\n'],
      [{ field: 'n', csv: 'u', param: 'q' }, 'n,u\n1,q=A', '{"n":"1","q":"A"}\n'],
      [{ to: 'csv', param: 'q' }, 'q=A', 'q\nA\n'],
      [{ allowFormulas: true, to: 'csv', param: 'q' }, 'q=%3DA1', 'q\n=A1\n'],
      [{ allowMissing: true, json: 'u', param: 'q' }, '{}', '{"q":null}\n'],
      ...queries({ param: 'q' }),
    ],
  ],
  [
    /^createMap/,
    [
      [{ lines: true }, '%41\n', 'A\n', /./],
      [{ urls: true }, '%41 /?%41=1', '%41 /?A=1'],
      [{ invalid: 'replace' }, Buffer.concat([BAD_BYTE, Buffer.from('%41')]), '\ufffdA'],
      [{ allowMissing: true, json: 'u' }, '{}', '{}'],
      [{ quoteFormulas: true, csv: 1 }, '%3DA1', "'=A1"],
      [{ allowFormulas: true, csv: 1 }, '%3DA1', '=A1'],
      ...reading('q=%41', (before, after) => `${before}q=A${after}`),
    ],
  ],
  [
    /^(?:pc |create)?redact/i,
    [
      [{ param: 'q' }, 'q=A', 'q=REDACTED'],
      [{ except: 'sig' }, 'sig=A', 'sig=A'],
      [{ defaults: false, param: 'q' }, 'sig=A', 'sig=A'],
      [{ noDefaults: true, param: 'q' }, 'sig=A', 'sig=A'],
      [{ mask: 'x' }, 'sig=A', 'sig=x'],
      [{ lines: true }, 'sig=A\n', 'sig=REDACTED\n', /./],
      [{ text: 'sig=A' }, '', 'sig=REDACTED\n'],
      [{ urls: true, csv: 1 }, '/?sig=A b', '/?sig=REDACTED b'],
      [{ form: true }, 'sig=A b', 'sig=REDACTED'],
      [{ allowMissing: true, json: 'u' }, '{}', '{}'],
      [{ encoding: 'utf-16le' }, utf16('sig=A'), 'sig=REDACTED'],
      ...reading('q=A', (before, after) => `${before}q=REDACTED${after}`, { param: 'q' }).map(besideSecret),
    ],
  ],
  [
    /^(?:pc |create)?edit/i,
    [
      [{ drop: 'a', sort: true }, '/?a=1&b=2', '/?b=2'],
      [{ dropTracking: true, sort: true }, '/?b=2&utm_id=1', '/?b=2'],
      [{ only: 'b', sort: true }, '/?a=1&b=2', '/?b=2'],
      [{ sort: true, drop: 'c' }, '/?b=2&a=1', '/?a=1&b=2'],
      [{ lines: true, drop: 'a' }, '/?a=1\n', '/\n', /./],
      [{ text: '/?a=1', drop: 'a' }, '', '/\n'],
      [{ urls: true, drop: 'a' }, 'see /?a=1 now', 'see / now'],
      [{ form: true, drop: 'a' }, '/p&a=1', '/p'],
      [{ allowMissing: true, json: 'u', drop: 'a' }, '{}', '{}'],
      [{ quoteFormulas: true, csv: 1, drop: 'a' }, 'a=1&=A1', "'=A1"],
      [{ allowFormulas: true, csv: 1, drop: 'a' }, 'a=1&=A1', '=A1'],
      [{ encoding: 'utf-16le', drop: 'a' }, utf16('/é?a=1'), '/é'],
      ...reading('a=1&q=A', (before, after) => `${before}q=A${after}`, { drop: 'a' }),
    ],
  ],
  [/^pc edit/, [[{ set: 'a=b c', sort: true }, '/p', '/p?a=b%20c']]],
  [/^(?:createEdit|editQuery)/, [[{ set: { a: 'b c' }, sort: true }, '/p', '/p?a=b%20c']]],
  [/^createExtract/, [[{ to: 'objects', param: 'q' }, 'q=A', '[{"q":"A"}]']]],
  [
    /^pc stringify/,
    [
      [{ lines: true }, '{"q":"A"}\n', 'q=A\n', /./],
      [{ text: '{"q":"A"}' }, '', 'q=A\n'],
      [{ nested: true }, '{"q":{"r":1}}', 'q%5Br%5D=1\n'],
      [{ invalid: 'replace' }, '{"q":"\\ud800"}', 'q=%EF%BF%BD\n'],
      [{ charset: gbk }, '{"q":"支"}', 'q=%D6%A7\n'],
      [{ encoding: 'utf-16le' }, utf16('{"q":"é"}'), 'q=%C3%A9\n'],
      [{ maxRecord: 4 }, '{"q":"123456"}', REFUSED],
    ],
  ],
  [
    /^stringifyForm/,
    [
      [{ nested: true }, '{"q":[1]}', 'q%5B0%5D=1'],
      [{ dots: true, nested: true }, '{"q":{"r":1}}', 'q.r=1'],
      [{ plus: false }, '{"q":"a b"}', 'q=a%20b'],
      [{ invalid: 'replace' }, '{"q":"\\ud800"}', 'q=%EF%BF%BD'],
      [{ charset: gbk }, '{"q":"支"}', 'q=%D6%A7'],
    ],
  ],
  [
    /^(?:(?:parse|stream|read|readIncoming)Form|parseQuery)/,
    [
      [{ invalid: 'throw' }, 'q=5%', REFUSED],
      [{ plus: false }, 'q=a+b', '{"q":"a+b"}'],
      [{ charset: gbk }, 'q=%D6%A7', '{"q":"支"}'],
      [{ maxFields: 1 }, 'q=1&r=2', REFUSED],
      [{ maxNameLength: 1 }, 'qq=1', REFUSED],
      [{ maxFieldBytes: 2 }, 'q=123', REFUSED],
      [{ maxBytes: 2 }, 'q=123', REFUSED],
      [{ nested: true }, 'q[r]=1', '{"q":{"r":"1"}}'],
      [{ dots: true, nested: true }, 'q.r=1', '{"q":{"r":"1"}}'],
      [{ maxDepth: 1, nested: true }, 'q[r][s]=1', REFUSED],
      [{ lists: ['q'] }, 'q=1', '{"q":["1"]}'],
      [{ duplicates: 'last' }, 'q=1&q=2', '{"q":"2"}'],
      [{ empty: 'omit' }, 'q=&r=1', '{"r":"1"}'],
      [{ verify: refuse }, 'q=1', REFUSED],
      [
        { multipart: true },
        {
          body: '--b\r\nContent-Disposition: form-data; name="q"\r\n\r\n1\r\n--b--\r\n',
          headers: { 'content-type': 'multipart/form-data; boundary=b' },
        },
        '{"q":"1"}',
      ],
    ],
  ],
  [
    /^(?:express|koa|fastify)\./,
    [
      [{ extended: true }, 'q[r]=1', '{"q":{"r":"1"}}'],
      [{ qs: { comma: true } }, 'q=1,2', '{"q":["1","2"]}'],
      [{ parameterLimit: 1 }, 'q=1&r=2', REFUSED],
      [{ limit: 2 }, 'q=1', REFUSED],
      [{ formLimit: 2 }, 'q=1', REFUSED],
      [{ bodyLimit: 2 }, 'q=1', REFUSED],
      [{ verify: refuse }, 'q=1', REFUSED],
      [{ inflate: false }, { body: gzipSync('q=1'), headers: { 'content-encoding': 'gzip' } }, REFUSED],
      [{ type: 'text/plain' }, 'q=1', 'null'],
      [{ defaultCharset: 'iso-8859-1' }, 'q=%E9', '{"q":"é"}'],
      [{ charsetSentinel: true }, 'utf8=%26%2310003%3B&q=%E9', '{"q":"é"}'],
      [{ interpretNumericEntities: true, defaultCharset: 'iso-8859-1' }, 'q=%26%2365%3B', '{"q":"A"}'],
      [{ parser: (body) => ({ body }) }, 'q=1', '{"body":"q=1"}'],
      [{ encoding: 'gbk' }, 'q=%D6%A7%B8%B6', '{"q":"支付"}'],
      [{ parsedMethods: ['PUT'] }, 'q=1', 'null'],
      [{ enableTypes: ['json'] }, 'q=1', 'null'],
      [{ detectJSON: () => true }, 'q=1', 'null'],
      [{ patchNode: true }, 'q=1', '{"q":"1"}q=1'],
      [{ enableRawChecking: true }, { body: 'q=1', parsedBefore: { r: 2 } }, '{"r":2}'],
      [{ extendTypes: { form: ['a/b'] } }, { body: 'q=1', headers: { 'content-type': 'a/b' } }, '{"q":"1"}'],
      [{ onError: (_, context) => Object.assign(context, { body: 'seen' }), formLimit: 2 }, 'q=1', 'seen'],
    ],
  ],
  [/^express.urlencoded/, [[{ depth: 1, extended: true }, 'q[r][s]=1', REFUSED]]],
  [/^express.queryParser/, [[{ depth: 1, extended: true }, 'q[r][s]=1', '{"q":{"r":{"[s]":"1"}}}']]],
  [
    /^querystring/,
    [
      [{ maxKeys: 1 }, 'q=1&r=2', '{"q":"1"}'],
      [{ decodeURIComponent: (text) => text.toUpperCase() }, 'q=a', '{"Q":"A"}'],
      [{ encodeURIComponent: (text) => text.toUpperCase() }, { q: 'a' }, '"Q=A"'],
    ],
  ],
  [
    /^qs.parse/,
    [
      [{ allowDots: true }, 'q.r=1', '{"q":{"r":"1"}}'],
      [{ allowEmptyArrays: true }, 'q[]', '{"q":[]}'],
      [{ allowPrototypes: true }, 'valueOf=1', '{"valueOf":"1"}'],
      [{ allowSparse: true }, 'q[1]=1', '{"q":[null,"1"]}'],
      [{ arrayLimit: 1 }, 'q[2]=1', '{"q":{"2":"1"}}'],
      [{ charset: 'iso-8859-1' }, 'q=%E9', '{"q":"é"}'],
      [{ charsetSentinel: true }, 'utf8=%26%2310003%3B&q=%E9', '{"q":"é"}'],
      [{ comma: true }, 'q=1,2', '{"q":["1","2"]}'],
      [{ decodeDotInKeys: true }, 'q%252Er=1', '{"q.r":"1"}'],
      [{ decoder: (text) => text.toUpperCase() }, 'q=a', '{"Q":"A"}'],
      [{ delimiter: ';' }, 'q=1;r=2', '{"q":"1","r":"2"}'],
      [{ depth: 0 }, 'q[r]=1', '{"q[r]":"1"}'],
      [{ duplicates: 'last' }, 'q=1&q=2', '{"q":"2"}'],
      [{ ignoreQueryPrefix: true }, '?q=1', '{"q":"1"}'],
      [{ interpretNumericEntities: true, charset: 'iso-8859-1' }, 'q=%26%2365%3B', '{"q":"A"}'],
      [{ parameterLimit: 1 }, 'q=1&r=2', '{"q":"1"}'],
      [{ parseArrays: false }, 'q[0]=1', '{"q":{"0":"1"}}'],
      [{ plainObjects: true }, 'q=1', '{"q":"1"} without a prototype'],
      [{ strictDepth: true, depth: 1 }, 'q[r][s]=1', REFUSED],
      [{ strictMerge: false }, 'q[r]=1&q=s', '{"q":{"r":"1","s":true}}'],
      [{ strictNullHandling: true }, 'q', '{"q":null}'],
      [{ throwOnLimitExceeded: true, parameterLimit: 1 }, 'q=1&r=2', REFUSED],
    ],
  ],
  [
    /^qs.stringify/,
    [
      [{ addQueryPrefix: true }, { q: 1 }, '?q=1'],
      [{ allowDots: true }, { q: { r: 1 } }, 'q.r=1'],
      [{ allowEmptyArrays: true }, { q: [] }, 'q[]'],
      [{ arrayFormat: 'repeat' }, { q: [1, 2] }, 'q=1&q=2'],
      [{ charset: 'iso-8859-1' }, { q: 'é' }, 'q=%E9'],
      [{ charsetSentinel: true }, { q: 1 }, 'utf8=%E2%9C%93&q=1'],
      [{ commaRoundTrip: true, arrayFormat: 'comma' }, { q: [1] }, 'q%5B%5D=1'],
      [{ delimiter: ';' }, { q: 1, r: 2 }, 'q=1;r=2'],
      [{ depth: 1 }, { q: { r: { s: { t: 1 } } } }, REFUSED],
      [{ encode: false }, { q: '/' }, 'q=/'],
      [{ encodeDotInKeys: true }, { 'q.r': { s: 1 } }, 'q%252Er.s=1'],
      [{ encoder: (text) => text.toUpperCase() }, { q: 'a' }, 'Q=A'],
      [{ encodeValuesOnly: true }, { '/': '/' }, '/=%2F'],
      [{ filter: ['r'] }, { q: 1, r: 2 }, 'r=2'],
      [{ format: 'RFC1738' }, { q: ' ' }, 'q=+'],
      [{ indices: false }, { q: [1, 2] }, 'q=1&q=2'],
      [{ serializeDate: (date) => `${+date}` }, { q: new Date(7) }, 'q=7'],
      [{ skipNulls: true }, { q: null }, ''],
      [{ sort: (a, b) => a.localeCompare(b) }, { r: 2, q: 1 }, 'q=1&r=2'],
      [{ strictNullHandling: true }, { q: null }, 'q'],
    ],
  ],
]

/** What `parse` and `extract` share. */
function queries(needs: object): Case[] {
  return [
    [{ invalid: 'throw', ...needs }, 'q=5%', REFUSED],
    [{ urls: true, ...needs }, 'see /?q=A now', '{"q":"A"}\n'],
    [{ form: true, ...needs }, 'q=GET /a GET /b', '{"q":"GET /a GET /b"}\n'],
    [{ times: 2, ...needs }, 'q=%2541', '{"q":"A"}\n'],
    [{ charset: gbk, ...needs }, 'q=%D6%A7', '{"q":"支"}\n'],
    [{ fallbackCharset: gbk, ...needs }, 'q=%D6%A7%B8%B6', '{"q":"支付"}\n'],
    [{ encoding: 'utf-16le', ...needs }, utf16('q=é'), '{"q":"é"}\n'],
    [{ plus: false, ...needs }, 'q=a+b', '{"q":"a+b"}\n'],
    ...reading('q=%41', () => '{"q":"A"}\n', needs),
  ]
}

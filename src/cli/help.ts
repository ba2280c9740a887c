export const HELP = `Percent-encode and decode text, logs and data sets.

Usage: percent-codec COMMAND [flags] [FILE...]

  encode    Escape each line.
  decode    Unescape each line. Stops at bad input, and says where.
  show      Decode for reading. Leaves bad escapes, and whatever could add a
            line, break a quoted column, hide, or drive the terminal.
  parse     Write each form, or the query of each URL, as a line of JSON.
  stringify Write each line of JSON as a form.

With no FILE, or with -, it reads standard input. It unpacks .gz, .zst and .br.

Examples:
  percent-codec encode --text 'a b/c' --set path
  percent-codec show access.log.gz | less
  percent-codec decode --plus -0 keys.txt | xargs -0 ls
  percent-codec encode --csv title --csv url in.csv --output out.csv
  percent-codec decode --json 'Records.*.s3.object.key' --plus in.jsonl
  percent-codec parse --log request --param q access.log | sort | uniq -c

What a value is:
      --lines           Each line. This is the default.
  -t, --text VALUE      This argument. May be repeated.
      --whole           The whole input, byte for byte.
  -z, --null-input      What precedes each NUL, as from find -print0 (encode).

Or fields of records. Repeat the flag for more:
      --csv COLUMN      A column of CSV, by name or by number from 1.
      --tsv COLUMN      The same, with tabs and no quoting.
      --log FIELD       A field of a server's log: a name from its #Fields line,
                        request, referer, agent, or a number. Not for encode.
      --json PATH       A string in each line of JSON: a.b, a.0.b or a.*.b.

How it is converted:
      --set NAME        What encode leaves alone: unreserved (the default),
                        component, uri, form, userinfo, segment, path,
                        path-param, query, query-param, fragment, header-param,
                        whatwg-c0, whatwg-fragment, whatwg-query,
                        whatwg-special-query, whatwg-path, whatwg-userinfo.
      --keep CHARS      Do not escape, or do not unescape, these characters.
      --escape CHARS    Escape these characters too (encode).
      --plus            A space is +.
      --keep-escapes    Leave each valid %XX as it is (encode).
      --hex upper|lower The case of hex digits (encode).
      --invalid POLICY  At bad input: throw (stop; the default), keep (leave it
                        as written) or replace (write U+FFFD).
      --display         The same as show (decode).
      --binary          Values are any bytes, not only UTF-8.
      --times N         Decode N times, up to 8.
      --charset LABEL   The escapes are in this charset, such as gbk.
      --nested          Names such as a[b][] are objects and lists (parse,
                        stringify).
      --param NAME      Write only this name's values, one to a line (parse).

Input and output:
      --encoding LABEL  The input is in this encoding, such as windows-1252.
                        The output is UTF-8.
  -o, --output FILE     Write to FILE, which appears only on success. It may be
                        the input. A .gz, .zst or .br is packed.
  -0, --null            End each result in NUL, so that it may hold line breaks.
      --max-record SIZE The longest record. Default 4M.
  -q, --quiet           Show no progress.

For tables:
      --separator CHAR  For --csv. By default the columns settle it: , ; | or tab.
      --header-row N    The header is line N. By default a name finds it, and
                        with a column number every row is data.
      --quote-formulas  Put ' before a cell that decodes to a spreadsheet formula.
      --allow-formulas  Write such a cell as it is. By default it stops the run.

  -h, --help            Show this page.
  -V, --version         Show the version and the engine.

Exit status: 0 on success, 1 for bad data or a failed read or write, 2 for bad usage.
`

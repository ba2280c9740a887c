export const HELP = `Percent-encode and decode text, logs and data sets.

Usage: percent-codec encode|decode|show [flags] [FILE...]

  encode    Escape each line.
  decode    Unescape each line. Stops at bad input, and says where.
  show      Decode for reading. Never stops, and keeps escaped whatever could
            add a line, break a quoted column, hide, or drive the terminal.

With no FILE, or with -, it reads standard input. A FILE named .gz is unpacked.

Examples:
  percent-codec encode --text 'a b/c' --set path
  percent-codec show access.log.gz | less
  percent-codec decode --plus -0 keys.txt | xargs -0 ls
  percent-codec encode --csv title in.csv --output out.csv
  percent-codec decode --json request.url in.jsonl

What a value is:
      --lines           Each line. This is the default.
  -t, --text VALUE      This argument. May be repeated.
      --whole           The whole input, byte for byte.
  -z, --null-input      What precedes each NUL, as from find -print0 (encode).
      --csv COLUMN      One column of CSV or TSV, by name or by number from 1.
      --json FIELD      One string field of each line of JSON; a.b is nested.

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
      --charset LABEL   The escapes are in this charset, such as gbk.

Input and output:
      --encoding LABEL  The input is in this encoding, such as windows-1252.
                        The output is UTF-8.
  -o, --output FILE     Write to FILE, which appears only on success. It may be
                        the input. A FILE named .gz is packed.
  -0, --null            End each result in NUL, so that it may hold line breaks.
      --max-record SIZE The longest CSV row or JSON line. Default 4M.
  -q, --quiet           Show no progress.

With --csv:
      --separator CHAR  By default the column settles it: , ; | or tab.
      --header-row N    The header is line N. By default a name finds it, and
                        with a column number every row is data.
      --quote-formulas  Put ' before a cell that decodes to a spreadsheet formula.
      --allow-formulas  Write such a cell as it is. By default it stops the run.

  -h, --help            Show this page.
  -V, --version         Show the version and the engine.

Exit status: 0 on success, 1 for bad data or a failed read or write, 2 for bad usage.
`

// The names that the record kernels and src/records/ share.

/** A format finds the records and their fields. */
export const enum Format {
  Lines,
  Table,
  Log,
  Logfmt,
  Json,
}

/** An action writes the output for each record. */
export const enum Action {
  Rewrite,
  Values,
  Parse,
  Stringify,
  Extract,
}

/** What `Action.Rewrite` does to each value. */
export const enum Transform {
  Convert,
  /** The same, but a `+` is a space only in the queries of a value that holds URLs. */
  ConvertQueries,
  Map,
  Redact,
  Edit,
}

/** The bits of `Job.Traits`. */
export const enum Trait {
  /** A malformed record is passed over, not refused. */
  Lenient = 1 << 0,
  /** The transform may be given a value in pieces, and changes only what `staysAsItIs` does not pass. */
  InPieces = 1 << 1,
  /** Lines: all complete lines in the buffer are one value. The transform keeps them apart. */
  ManyLines = 1 << 2,
  /** Lines: `cutFrom` cannot tell where it is safe to cut a long value. */
  Indivisible = 1 << 3,
  /** Tables: a cell may stand in quotes. */
  Quoting = 1 << 4,
  /** Tables: spaces before a value are no part of it. */
  Padded = 1 << 5,
  /** Logs: a line without a query gives neither output nor a fault, so it can be skipped. */
  NeedsQuery = 1 << 6,
  /** A result must not be a spreadsheet formula. */
  ChecksFormulas = 1 << 7,
  /** Such a result gains a `'`. */
  QuotesFormulas = 1 << 8,
  /** Names such as `a[b]` are objects and lists. */
  Nested = 1 << 9,
  /** Rows are written as CSV, not JSON. */
  ToCsv = 1 << 10,
  /** A stream reads each line back as JSON. */
  ToObjects = 1 << 11,
  /** Each URL in a field is a value. */
  Urls = 1 << 12,
  /** Tables: every cell is the first chosen field. */
  AllCells = 1 << 13,
  /** Tables: a row of nothing but separators and spaces is no record. */
  SkipsBlanks = 1 << 14,
  /** Logs: a field is decoded twice if its FieldTrait says so, and otherwise once. */
  VariesPasses = 1 << 15,
  /** A row needs nothing from outside its item of level 1, so it can be written before the record ends. */
  FlushesItems = 1 << 16,
}

/** The bits of a chosen field's byte in FIELD_TRAITS. */
export const enum FieldTrait {
  /** These hold a `Known`. */
  Known = 7,
  Twice = 8,
}

/** The fields of a log that are known by their place around the request. */
export const enum LogField {
  Time,
  Request,
  Status,
  Referer,
  Agent,
}

export const enum RecordKind {
  Whole,
  /** An empty line or a comment: no record at all. */
  Blank,
  /** A part of a long record, which goes on. */
  Partial,
}

// What a scanner gives in place of a record's end, besides FAILED.
/** The input ends too soon to tell. */
export const UNFINISHED = -2
/** The line goes on past the size of a part, so it must be cut. */
export const OVERLONG = -3

/** In a template for `--nested`, it comes before the index of a value. UTF-8 never has this byte. */
export const HOLE = 0xff

// The memory map of the record kernels, beyond that of values/layout.ts. All state that outlasts a call is kept here,
// so each input that is being converted needs its own memory.
// It imports nothing, so that the bundler can work out each address and write it in place.

export const NO_LIMIT = 0x20000000
export const MAX_JSON_DEPTH = 1000
/** The same limit as in `parseForm`, so that it can read what `stringify` writes. */
export const MAX_FORM_DEPTH = 32
/** A form may be this many times as long as the limit on a record, since each level repeats the name above it. */
export const FORM_GROWTH = 16
/** The most chosen fields in one record, or in one part of a long JSON value. */
export const MAX_FIELDS = 65536
/** The most names that one option may give. */
export const MAX_NAMES = 4096
/** A run returns once it has written this much, so that the output needs no more room than its longest record. */
export const OUTPUT_BATCH = 1048576

/** Words that src/engine/records/ writes. */
export const enum Job {
  Format = 640,
  Action = Format + 4,
  Transform = Action + 4,
  Traits = Transform + 4,
  /** The byte that ends a line's value or a table's cell, or -1 if there is none. */
  Separator = Traits + 4,
  Terminator = Separator + 4,
  /** The most bytes in a record. */
  MaxRecord = Terminator + 4,
  /** The most bytes in a string of JSON, or in what `extract` holds for one value. */
  MaxValue = MaxRecord + 4,
  /** A longer line or JSON value is converted in parts. */
  PartSize = MaxValue + 4,
  /** Random, so that no input can choose names that collide. */
  Seed = PartSize + 4,
  /** COLUMNS lists fields, then URL parts, then parameters. These hold where the last two start, and the list's end. */
  Parts = Seed + 4,
  Params = Parts + 4,
  ColumnsEnd = Params + 4,
  /** How many levels of items, such as those of a JSON list or the URLs of a text, lie between a record and a row. */
  RowLevel = ColumnsEnd + 4,
  /** Logs: the number of names in the `#Fields` line that is in force, or 0. */
  NameCount = RowLevel + 4,
  /** The input's area grows with the longest record. These areas follow it, with `Conversion.Room` between them. */
  MarksArea = NameCount + 4,
  /** The output comes last, so it can grow at any time. The free space after it holds temporary results, or drafts. */
  OutputArea = MarksArea + 4,
  End = OutputArea + 4,
}

/** Words that say how far the work has come. They are all zero at the start of an input. */
export const enum State {
  InputEnd = Job.End,
  MarkedTo = InputEnd + 4,
  /** Where the records that a run has finished end, in the input and in the output. */
  ReadTo = MarkedTo + 4,
  WrittenTo = ReadTo + 4,
  /** The input from here on is unchanged and not yet written. It is copied later, in one piece. */
  CopiedTo = WrittenTo + 4,
  /** Bytes past the output that an action keeps for the next part of its record. */
  HeldLength = CopiedTo + 4,
  HasRecords = HeldLength + 4,
  /** How many cells of CSV have gained a `'`. */
  Formulas = HasRecords + 4,
  /** A bit for each Shape of value that something has been taken from. */
  Shapes = Formulas + 4,
  /** What the last scan found. */
  RecordKind = Shapes + 4,
  /** An earlier part of the current record has been converted. */
  IsMidRecord = RecordKind + 4,
  /** `parse` has met a value in such a part. */
  HadValue = IsMidRecord + 4,
  FieldsEnd = HadValue + 4,
  /** Where to resume the scan of an unfinished record, and how far it has looked for a closing quote. 0 means unset. */
  ResumeAt = FieldsEnd + 4,
  SearchedTo = ResumeAt + 4,
  /** Tables: the column that an unfinished row has got to, and its entry in CHOICE. */
  Column = SearchedTo + 4,
  Choice = State.Column + 4,
  /** JSON: what may come next, and the node of the next value. */
  Expected = Choice + 4,
  Node = Expected + 4,
  /** JSON: the innermost entry of JSON_STACK. It holds a node, and then a list's current index or IN_OBJECT. */
  Top = Node + 4,
  End = Top + 4,
}

/** How a field is written in the input. Each kind is a bit, so that several can be tested at once. */
export const enum Quoting {
  /** Without quotes, but the output may add them. */
  Bare = 1 << 0,
  /** Without quotes, in a format that cannot have them. */
  Unquotable = 1 << 1,
  /** In quotes, with no escapes. A field's span leaves its quotes out. */
  Quoted = 1 << 2,
  /** In square brackets, which its span includes. */
  Bracketed = 1 << 3,
  /** In a log's quotes, and perhaps with the server's escapes. */
  ServerEscaped = 1 << 4,
  /** In quotes, with a quote written twice. */
  Doubled = 1 << 5,
  /** A string of JSON with backslash escapes. */
  JsonEscaped = 1 << 6,
  /** A log's `-`, or `\N` in a table without quoting. */
  Null = 1 << 7,
  /** A number, `true`, `false` or `null` in JSON. */
  JsonScalar = 1 << 8,
  /** The start of a list or an object in JSON. No action sees one. */
  JsonContainer = 1 << 9,
  /** In HAProxy's quotes, and perhaps with its escapes. */
  Hashed = 1 << 10,
  /** In logfmt's quotes, with escapes. */
  LogfmtEscaped = 1 << 11,
  /** A request among other text, and the same where JSON's escapes count. */
  InText = 1 << 12,
  InJsonText = 1 << 13,
  /** No field, but the start of an item of a list. It has the item's level in place of an index. */
  Item = 1 << 14,
  AsItStands = Bare | Unquotable | Quoted,
  NoText = Null | JsonScalar | JsonContainer | Item,
}

/** A field that a scanner has found starts with its span. */
export const enum Field {
  Quoting = 8,
  /** Its index among the job's chosen fields. */
  Which = Field.Quoting + 4,
  Size = Which + 4,
}

/** A column of the output starts with the span of its label, which is all that precedes its value in a row. */
export const enum Column {
  /** The span of a parameter's name. */
  Name = 8,
  Part = Name + 8,
  /** The level of the items that its values belong to. That of the record is 0. */
  Level = Part + 4,
  /** Whether any record has had this part or parameter. */
  IsFound = Level + 4,
  /** The first and last cell that the current row has for it: see actions/rows.ts. */
  First = IsFound + 4,
  Last = First + 4,
  Size = Last + 4,
}

/** An entry of CHOICE is a column and the field that chose it. One of JSON_STACK is an open list or object. */
export const ENTRY_SIZE = 8
/** A step of the name that `stringify` writes has the form of a field. */
export const NAME_STEPS = 262144
export const JSON_STACK = NAME_STEPS + (MAX_FORM_DEPTH + 2) * Field.Size
/** A byte for each value of a byte: whether a wanted parameter's name, escaped or not, can start with it. */
export const PARAM_STARTS = JSON_STACK + (MAX_JSON_DEPTH + 1) * ENTRY_SIZE
/** A byte for each chosen field: whether any record has had it, and its FieldTraits. */
export const IS_FOUND = PARAM_STARTS + 256
export const FIELD_TRAITS = IS_FOUND + 2 * MAX_NAMES
/**
 * Which fields are chosen. For a table or a log it is a list of entries in order of column, ended by -1. For JSON and
 * logfmt it is the automaton that formats/json-paths.ts describes.
 */
export const CHOICE = FIELD_TRAITS + 2 * MAX_NAMES
/** The same kind of list for a log's named fields, with a LogField in place of each column. */
export const NAMED_CHOICE = CHOICE + MAX_FIELDS * 12
/** The output's columns. Their labels and names follow them. */
export const COLUMNS = NAMED_CHOICE + (2 * MAX_NAMES + 1) * ENTRY_SIZE
/** The chosen fields of the current record. */
export const FIELDS = COLUMNS + 3 * MAX_NAMES * (Column.Size + 36)
/** The buffer of input. An LF stands before it and another after it, so that scans stop at its edges. */
export const RECORDS = (FIELDS + (MAX_FIELDS + 2 * MAX_NAMES) * Field.Size + 128) & ~63

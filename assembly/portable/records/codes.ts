// The names that the record kernels and src/records/ share.

// Formats, which find the records and their fields.
export const FORMAT_LINES = 0
export const FORMAT_TABLE = 1
export const FORMAT_LOG = 2
export const FORMAT_JSON = 3

// Actions, which write the output for each record.
export const ACTION_EDIT = 0
export const ACTION_VALUES = 1
export const ACTION_PARSE = 2
export const ACTION_STRINGIFY = 3
export const ACTION_EXTRACT = 4

// The traits of a job: the bits of JOB_TRAITS.
/** Values are encoded, not decoded. */
export const ENCODES = 1
/** Values to encode must be UTF-8. */
export const CHECKS_INPUT = 2
/** Escapes stand for bytes of a legacy charset. */
export const IN_CHARSET = 4
/** The same, but only in a value that does not decode to UTF-8. */
export const FALLS_BACK = 8
/** A malformed record is passed over, not refused. */
export const LENIENT = 16
/** Some result may hold a member of SPECIALS. */
export const HAS_SPECIALS = 32
/** Lines: all complete lines in the buffer are converted in one call. The codec's flag LINES keeps them apart. */
export const MANY_LINES = 64
/** Lines: `cutFrom` cannot tell where it is safe to cut a long value. */
export const INDIVISIBLE = 128
/** Tables: a cell may stand in quotes. */
export const QUOTING = 256
/** Tables: spaces before a value are no part of it. */
export const PADDED = 512
/** A result must not be a spreadsheet formula. */
export const CHECKS_FORMULAS = 1024
/** Such a result gains a `'`. */
export const QUOTES_FORMULAS = 2048
/** Names such as `a[b]` are objects and lists. */
export const NESTED = 4096
/** Rows are written as CSV, not JSON. */
export const TO_CSV = 8192
/** A stream reads each line back as JSON. A number that a double may not hold is written as `{"":"digits"}`. */
export const TO_OBJECTS = 16384
/** Logs: a line without a query gives neither output nor a fault, so it can be skipped. */
export const NEEDS_QUERY = 32768

// The rules of a job, by their index.
/** The last or only pass over a value. */
export const VALUE_RULE = 0
export const FIRST_PASS_RULE = 1
export const MIDDLE_PASS_RULE = 2
/** Leaves escapes alone, and applies the policy for raw bytes that are not UTF-8. */
export const TEXT_RULE = 3
/** Fails unless a value decodes to UTF-8. */
export const PROBE_RULE = 4
/** For a name that is only compared. It never fails. */
export const NAME_RULE = 5
export const PATH_RULE = 6
export const FRAGMENT_RULE = 7
export const RULE_COUNT = 8

// The fields of a log that are known by their place around the request.
export const LOG_TIME = 0
export const LOG_REQUEST = 1
export const LOG_STATUS = 2
export const LOG_REFERER = 3
export const LOG_AGENT = 4

// The parts of a URL.
export const PART_METHOD = 0
export const PART_SCHEME = 1
export const PART_HOST = 2
export const PART_PORT = 3
export const PART_PATH = 4
export const PART_QUERY = 5
export const PART_FRAGMENT = 6

// What a kernel gives in place of an address.
/** FAULT and FAULT_AT say why and where. */
export const FAILED = -1
/** The input ends too soon to tell. */
export const UNFINISHED = -2

// Faults. Their messages are in src/records/faults.ts.
export const FAULT_IN_HOST = 1
export const FAULT_STRAY_PERCENT = 2
export const FAULT_ESCAPES_NOT_UTF8 = 3
export const FAULT_TEXT_NOT_UTF8 = 4
export const FAULT_SPLITS_LINE = 5
export const FAULT_SPLITS_AT_NUL = 6
export const FAULT_SPLITS_FIELD = 7
export const FAULT_LONG_RECORD = 8
export const FAULT_LONG_VALUE = 9
export const FAULT_LONG_STRING = 10
export const FAULT_LONG_FORM = 11
export const FAULT_UNCLOSED_QUOTE = 12
export const FAULT_MERGED_ROWS = 13
export const FAULT_FORMULA = 14
export const FAULT_MAKES_NULL = 15
export const FAULT_NOT_COMBINED = 16
export const FAULT_NOT_JSON = 17
export const FAULT_JSON_CUT_SHORT = 18
export const FAULT_JSON_TOO_DEEP = 19
export const FAULT_JSON_ESCAPE = 20
export const FAULT_HALF_PAIR = 21
export const FAULT_ENDS_ON_LIST = 22
export const FAULT_ENDS_ON_OBJECT = 23
export const FAULT_NOT_OBJECT = 24
export const FAULT_NOT_FLAT = 25
export const FAULT_FORM_TOO_DEEP = 26
export const FAULT_UNSAFE_KEY = 27
export const FAULT_NO_STATUS = 28
export const FAULT_BROKEN_DOCUMENT = 29

// Limits.
export const NO_LIMIT = 0x20000000
export const MAX_JSON_DEPTH = 1000
/** The same limit as in `parse`, so that `parse` can read what `stringify` writes. */
export const MAX_FORM_DEPTH = 32
/** A form may be this many times as long as the limit on a record, since each level repeats the name above it. */
export const FORM_GROWTH = 16
/** The most chosen fields in one record, or in one part of a long JSON value. */
export const MAX_FIELDS = 65536

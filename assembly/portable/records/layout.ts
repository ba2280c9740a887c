// The memory map of the record kernels. The job and the state come first, and the vector tables of ../layout.ts lie
// between them and 64 KiB. All state that outlasts a call is kept here, so each input that is being converted needs its
// own memory. It imports nothing, so that the bundler can work out each address and write it in place.

/** Room after each area for the loads and stores that run past its data. */
export const SLACK = 256

// The job: a word each, which src/engine/records/ writes. On Arm, a low address saves an instruction at each use.
export const JOB_FORMAT = 640
export const JOB_ACTION = JOB_FORMAT + 4
export const JOB_TRAITS = JOB_ACTION + 4
/** The byte that ends a line's value or a table's cell, or -1 if there is none. */
export const JOB_SEPARATOR = JOB_TRAITS + 4
export const JOB_TERMINATOR = JOB_SEPARATOR + 4
export const JOB_PASSES = JOB_TERMINATOR + 4
/** The most bytes in a record. */
export const JOB_MAX_RECORD = JOB_PASSES + 4
/** The most bytes in a string of JSON, or in what `extract` holds for one value. */
export const JOB_MAX_VALUE = JOB_MAX_RECORD + 4
/** A longer line or JSON value is converted in parts. */
export const JOB_PART_SIZE = JOB_MAX_VALUE + 4
/** Random, so that no input can choose names that collide. */
export const JOB_SEED = JOB_PART_SIZE + 4
/** COLUMNS lists fields, then URL parts, then parameters. These hold where the last two start, and the list's end. */
export const JOB_PARTS = JOB_SEED + 4
export const JOB_PARAMS = JOB_PARTS + 4
export const JOB_COLUMNS_END = JOB_PARAMS + 4
/** Logs: the number of names in the `#Fields` line that is in force, or 0. */
export const JOB_NAME_COUNT = JOB_COLUMNS_END + 4

// These words hold the addresses of the areas that grow with the longest record, and the end of the memory.
export const MARKS_AREA = JOB_NAME_COUNT + 4
/** A field's value without its quoting. */
export const UNQUOTED_AREA = MARKS_AREA + 4
/** A request line within that value, without the server's escapes. */
export const UNESCAPED_AREA = UNQUOTED_AREA + 4
/** The output comes last, so it can grow at any time. The free space after it holds temporary results, or drafts. */
export const OUTPUT_AREA = UNESCAPED_AREA + 4
export const MEMORY_END = OUTPUT_AREA + 4

// How far the work has come: a word each, all zero at the start of an input.
export const STATE = MEMORY_END + 4
export const INPUT_END = STATE
export const MARKED_TO = INPUT_END + 4
/** The input is known to be UTF-8 up to here. */
export const CHECKED_TO = MARKED_TO + 4
/** Where the records that a run has finished end, in the input and in the output. */
export const READ_TO = CHECKED_TO + 4
export const WRITTEN_TO = READ_TO + 4
/** The input from here on is unchanged and not yet written. It is copied later, in one piece. */
export const COPIED_TO = WRITTEN_TO + 4
/** Bytes past the output that an action keeps for the next part of its record. */
export const HELD_LENGTH = COPIED_TO + 4
export const FAULT = HELD_LENGTH + 4
export const FAULT_AT = FAULT + 4
/** The chosen field that a fault concerns, where that matters. */
export const FAULT_FIELD = FAULT_AT + 4
export const HAS_RECORDS = FAULT_FIELD + 4
/** Some record has had one of the wanted parameters. */
export const HAS_PARAM = HAS_RECORDS + 4
/** What the last scan found: a whole record, a blank one or a part. */
export const RECORD_KIND = HAS_PARAM + 4
/** An earlier part of the current record has been converted. */
export const IS_MID_RECORD = RECORD_KIND + 4
/** `parse` has met a value in such a part. */
export const HAD_VALUE = IS_MID_RECORD + 4
export const FOUND_FIELDS_END = HAD_VALUE + 4
/** Where to resume the scan of an unfinished record, and how far it has looked for a closing quote. 0 means unset. */
export const RESUME_AT = FOUND_FIELDS_END + 4
export const SEARCHED_TO = RESUME_AT + 4
/** Three words in which a format saves its state for resuming. */
export const SCAN_STATE = SEARCHED_TO + 4
/** Where the text of the last cell that a table's scanner has read starts and ends, and how it is quoted. */
export const CELL_START = SCAN_STATE + 12
export const CELL_END = CELL_START + 4
export const CELL_QUOTING = CELL_END + 4
export const STATE_END = CELL_QUOTING + 4

/** A set, in 128 bits, of the bytes that a result cannot hold as they are; and the same for a string of JSON. */
export const SPECIALS = 65536
export const JSON_SPECIALS = SPECIALS + 16
/** A table of 256 flags: whether a wanted parameter's name, escaped or not, can start with that byte. */
export const PARAM_STARTS = JSON_SPECIALS + 16
/** Room for one character. */
export const SCRATCH = PARAM_STARTS + 256
export const RULES = SCRATCH + 32
export const RULE_STRIDE = 2048
/** Two words for each open list or object of JSON. */
export const JSON_STACK = RULES + 8 * RULE_STRIDE
/** The steps of the name that `stringify` writes. */
export const NAME_STEPS = JSON_STACK + 8192

/** A byte for each chosen field: whether any record has had it, and whether its value is never a form. */
export const IS_FOUND = 131072
export const IS_FORMLESS = IS_FOUND + 65536

/**
 * Which fields are chosen. For a table or a log it is a list of pairs of words, a column and the field that chose
 * it, in order of column and ended by -1. For JSON it is the automaton that formats/json.ts describes.
 */
export const CHOICE = IS_FORMLESS + 65536
/** The same kind of list for a log's named fields, with LOG_TIME, LOG_REQUEST and so on in place of columns. */
export const NAMED_CHOICE = CHOICE + 786432

/** The output's columns. Their labels and names follow them. */
export const COLUMNS = NAMED_CHOICE + 65536
export const COLUMN_LABEL = 0
export const COLUMN_LABEL_END = 4
export const COLUMN_NAME = 8
export const COLUMN_NAME_LENGTH = 12
export const COLUMN_PART = 16
/** The first and last value that the current record has for the column: see actions/extract.ts. */
export const COLUMN_FIRST = 20
export const COLUMN_LAST = 24
export const COLUMN_SIZE = 28

/** The chosen fields of the current record: see fields.ts. */
export const FOUND_FIELDS = COLUMNS + 786432
export const FIELD_SIZE = 16

/** The buffer of input. An LF stands before it and another after it, so that scans stop at its edges. */
export const RECORDS = FOUND_FIELDS + 65536 * FIELD_SIZE + SLACK
/** A run returns once it has written this much, so that the output needs no more room than its longest record. */
export const OUTPUT_BATCH = 1048576

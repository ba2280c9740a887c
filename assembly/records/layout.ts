// The record kernels are a module of their own. It has the memory map of ../layout.ts, and these areas from 2 MiB on.

/** The most bytes of records that one call takes. */
export const RECORD_WINDOW = 5 * 65536
/** A longer value is declined. */
export const LONGEST_VALUE = 32768
const SLACK = 128

/** A set of bytes, in 128 bits, that a result cannot hold as they are. */
export const SPECIAL = 32 * 65536
/** The same for the bytes that may be structure. */
export const MARKED = SPECIAL + 16
/** For the first, any middle and the last pass over a value: a set in 128 bits, then an i32 of flags. */
export const PASSES = MARKED + 16
export const PASS_SIZE = 32
/** Two i32 that a call sets: how many bytes it has read, and a bit for each field that it has met. */
export const READ = PASSES + 3 * PASS_SIZE
export const FOUND = READ + 4
/** The name that a query is searched for. */
export const PARAM = SPECIAL + 256
export const PARAM_SIZE = 256
/** Which fields are chosen. Each format's scanner says how. */
export const CHOICE = PARAM + PARAM_SIZE + SLACK
export const CHOICE_SIZE = 65536
/** For each chosen field of one record, three i32: its start, its end and how it is quoted. */
export const SPANS = CHOICE + CHOICE_SIZE + SLACK
export const SPANS_END = SPANS + 4096 * 12
/** The open lists and objects of a line of JSON, or the names that a form has used. */
export const STACK = SPANS_END + SLACK
export const STACK_END = STACK + 1024
/** Room for a value without its quoting, and for two versions of it on the way to its result. */
export const UNQUOTED = STACK_END + SLACK
export const DRAFT_A = UNQUOTED + LONGEST_VALUE + SLACK
export const DRAFT_B = DRAFT_A + LONGEST_VALUE * 3 + SLACK
/** A bit for each byte of RECORDS. */
export const MARKS = DRAFT_B + LONGEST_VALUE + SLACK
export const RECORDS = MARKS + RECORD_WINDOW / 8 + SLACK
/** Output, with room to spare: no record that the kernels take grows sixfold. */
export const RESULTS = RECORDS + RECORD_WINDOW + SLACK
export const RESULTS_END = RESULTS + RECORD_WINDOW * 8 + SLACK

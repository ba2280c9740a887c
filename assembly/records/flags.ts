// What the record kernels can be asked for. Both languages compile this file.

// How records are found.
export const FORMAT_LINES = 0
export const FORMAT_TABLE = 1
export const FORMAT_LOG = 2
export const FORMAT_JSON = 3

// What is written.
/** The input, with its chosen fields converted. */
export const WRITE_RECORDS = 0
/** Each converted value, and then a terminator. */
export const WRITE_VALUES = 1
/** The same for the values that one name has in each query. */
export const WRITE_PARAM = 2
/** Each query as a line of JSON. */
export const WRITE_OBJECTS = 3

/** Values are encoded, not decoded. */
export const ENCODES = 1
/** Values to encode must be UTF-8. */
export const CHECKS_INPUT = 2
/** No result can hold a special byte. */
export const VERBATIM = 4
/** Tables: a cell may stand in quotes. */
export const QUOTING = 8
/** Tables: spaces before a value are no part of it. */
export const PADDED = 16
/** Tables: a result that may be a formula needs the scalar code. */
export const NO_FORMULAS = 32
/** Logs: a `#Fields` line is in force. */
export const DIRECTED = 64

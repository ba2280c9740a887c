// What a scanner can say of a record, and of a field.

export const WHOLE_RECORD = 0
/** An empty line or a comment: no record at all. */
export const BLANK_RECORD = 1
/** A part of a long record, which goes on. */
export const PARTIAL_RECORD = 2

// How a field is written in the input. Its start and end exclude its quotes.
/** Without quotes, but the output may add them. */
export const BARE = 0
/** Without quotes, in a format that cannot have them. */
export const UNQUOTABLE = 1
/** In quotes, with no escapes. */
export const QUOTED = 2
/** In square brackets, which its span includes. */
export const BRACKETED = 3
/** In a log's quotes, and perhaps with the server's escapes. */
export const LOG_QUOTED = 4
/** In quotes, with a quote written twice. */
export const DOUBLED = 5
/** A string of JSON with backslash escapes. */
export const BACKSLASHED = 6
// The rest are no text, and are never converted.
/** A log's `-`, or `\N` in a table without quoting. */
export const NULL_MARK = 7
/** A number, `true`, `false` or `null` in JSON. */
export const JSON_SCALAR = 8
/** The start of a list or an object in JSON. No action sees one. */
export const JSON_CONTAINER = 9

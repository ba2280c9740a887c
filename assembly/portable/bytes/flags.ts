// The flags of a rule.

/** Space is `+`. */
export const PLUS = 1
/** Encoding: LF and CRLF separate values, and pass through. */
export const LINES = 2
/** Encoding: valid escapes pass through. */
export const KEEP_ESCAPES = 4
/** Encoding: hex digits are lower case. */
export const LOWER_HEX = 8
/** Decoding: the set is not empty, and its members stay escaped. */
export const KEEP_SET = 16
/** Decoding: the result is for people to read. */
export const DISPLAY = 32
/** Bad input is a fault. */
export const STRICT = 64
/** Bad text becomes U+FFFD. */
export const REPLACE = 128
/** Decoding: the resulting bytes must be UTF-8. */
export const UTF8 = 256
/**
 * Decoding: the escape of a byte in the rule's guard set is a fault. The set holds delimiters, such as a line break.
 */
export const GUARD = 512
/** Decoding: `%` is text too, so only the policy for bytes that are not UTF-8 applies. */
export const LITERAL = 1024
/** Decoding: a stray `%` is no fault, even with STRICT. */
export const KEEP_STRAYS = 2048
/** Decoding: escapes of bytes beyond ASCII stay too. It needs KEEP_SET. */
export const KEEP_HIGH = 4096
/** Decoding: the input is UTF-16 and not bytes, so what is not escaped is text already. */
export const FROM_UNITS = 8192
/** Decoding: the result is UTF-16 and not bytes. */
export const TO_UNITS = 16384

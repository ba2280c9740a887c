// The codec's memory map, which only assembly/ and src/engine/ may know.
// It imports nothing, so that the bundler can work out each address and write it in place.

/** The most bytes, or UTF-16 units, that one kernel call takes. */
export const WINDOW = 32768

/** Room after each area for the vector loads and stores that run past its data. */
export const SLACK = 64

/**
 * Words for the kernels whose memory grows. Below them lie the constants that are declared with `memory.data`. On Arm,
 * a low address saves an instruction at each use.
 */
export const enum Kernel {
  MemoryEnd = 512,
  /** Where the mark of address 0 would be: see vector/marks.ts. */
  Marks = MemoryEnd + 4,
  /** By how much `decode` shortens its stretches, having met bad input. It affects only speed. */
  Caution = Marks + 4,
  Fault = Caution + 4,
  FaultAt = Fault + 4,
  /** What the fault's message needs besides, as its entry in `Fault` says. */
  FaultDetail = FaultAt + 4,
  End = FaultDetail + 4,
}

// The tables of vector/tables.ts.
export const SPLATS = 1024
export const SQUEEZE_LOW = SPLATS + 256 * 16
export const SQUEEZE_HIGH = SQUEEZE_LOW + 256 * 8
export const SQUEEZE_UNITS = SQUEEZE_HIGH + 256 * 8
export const SQUEEZE_UTF8 = SQUEEZE_UNITS + 256 * 16
export const EXPAND = SQUEEZE_UTF8 + 256 * 16
export const HEX_VALUES = EXPAND + 256 * 32

// A rule in memory is a copy of `Rule.words`. It starts with its 128-bit set. These are the offsets of the rest.
export const RULE_GUARD = 16
export const RULE_FLAGS = 32
export const RULE_EXPANSIONS = 48
export const RULE_SIZE = RULE_EXPANSIONS + 256 * 4

/** The current rule. */
export const RULE = HEX_VALUES + 256
/** An i32 that says where a kernel has left its text: 1 for UTF-16 at TEXT, 0 for ASCII at OUTPUT. */
export const IS_WIDE = RULE + RULE_SIZE

/** Field names that forms have used before (see vector/names.ts). */
export const NAME_SLOTS = 8192
export const NAME_SIZE = 32
export const NAMES = IS_WIDE + SLACK + 16

/** UTF-16 to convert. The unit before it stays zero. */
export const UNITS = NAMES + NAME_SLOTS * NAME_SIZE + SLACK
/** Bytes to convert. A unit takes up to three. */
export const INPUT = UNITS + WINDOW * 2 + SLACK
/** Decoded UTF-16. A raw unit that `display` escapes takes up to nine. */
export const TEXT = INPUT + WINDOW * 3 + SLACK
/** For each piece of a form, two i32: where its name ends and where it ends. */
export const FIELDS = TEXT + WINDOW * 18 + SLACK
/** For each piece of a form, an i32: the slot in NAMES that holds its name, or -1. */
export const FIELD_SLOTS = FIELDS + WINDOW * 8 + SLACK
/** Converted bytes. Escaping triples the input. */
export const OUTPUT = FIELD_SLOTS + WINDOW * 4 + SLACK
/** Where a long result gathers, to be copied out once. Its pages cost nothing until they are used. */
export const GATHERED = OUTPUT + WINDOW * 9 + SLACK
export const MEMORY_SIZE = 128 * 65536
/** The last address at which a window of bytes may start its output. */
export const LAST_OUTPUT = MEMORY_SIZE - WINDOW * 3 - SLACK
/** Ends the list in FIELDS: a position past any text. */
export const NO_MORE_FIELDS = MEMORY_SIZE

/** What a fast loop returns when its input needs the scalar kernel. Input that needs none is called sound. */
export const UNSOUND = -1

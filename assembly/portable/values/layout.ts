// The memory of the code in this folder. It lies around the tables of bytes/layout.ts, and ends by 128 KiB.
// It imports nothing, so that the bundler can work out each address and write it in place.

/** Words that say how values are converted. */
export const enum Conversion {
  Modes = 544,
  Passes = Modes + 4,
  /** All input before this address is known to be UTF-8. */
  CheckedTo = Passes + 4,
  /** The area for values whose escapes have been undone. */
  Room = CheckedTo + 4,
  End = Room + 4,
}

/** The bits of `Conversion.Modes`. */
export const enum Mode {
  Encodes = 1,
  /** Values to encode must be UTF-8. */
  ChecksInput = 2,
  /** Escapes stand for bytes of a legacy charset. */
  InCharset = 4,
  /** The same, but only in a value that does not decode to UTF-8. */
  FallsBack = 8,
  /** Some result may hold a member of SPECIALS. */
  HasSpecials = 16,
}

/** The codec's rules that a conversion uses. */
export const enum RuleId {
  /** The last or only pass over a value. */
  Value,
  FirstPass,
  MiddlePass,
  /** Leaves escapes alone, and applies the policy for raw bytes that are not UTF-8. */
  Text,
  /** Fails unless a value decodes to UTF-8. */
  Probe,
  /** For a name that is only compared. It never fails. */
  Name,
  Path,
  Fragment,
  Count,
}

const SET_SIZE = 16
/** The bytes that a result cannot hold as they are, as a set of 128 bits; and the same for a string of JSON. */
export const SPECIALS = 65536
export const JSON_SPECIALS = SPECIALS + SET_SIZE

/** The stack of frames. */
export const FRAMES = JSON_SPECIALS + SET_SIZE
export const RULES = FRAMES + 1024
export const RULE_STRIDE = 2048

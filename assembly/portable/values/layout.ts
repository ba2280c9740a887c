// The memory of the code in this folder. It lies around the tables of bytes/layout.ts, and ends by 256 KiB.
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

/** Words that say what `redact` and `edit` do. Each list of patterns ends where the next starts. */
export const enum Edits {
  /** For `redact`, the names to spare. For `edit`, the only names to keep. */
  Spared = Conversion.End,
  /** The names to mask or to drop: first the user's, and then the usual ones. */
  Chosen = Spared + 4,
  Usual = Chosen + 4,
  PatternsEnd = Usual + 4,
  /** A span: the mask, or the pairs to set. Those are escaped, and one without `=` removes its name. */
  Text = PatternsEnd + 4,
  Sorts = Text + 8,
  MasksUserinfo = Sorts + 4,
  /** How many userinfos have been masked. */
  Userinfos = MasksUserinfo + 4,
  End = Userinfos + 4,
}

/** A pattern starts with the span of its text. That has two bytes for each of a name's, and either may match. */
export const enum Pattern {
  /** The `lettersOf` every name that it matches include these. */
  Letters = 8,
  /** How many values it has masked. */
  Count = Letters + 4,
  Size = Count + 4,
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
  Value,
  /** The same, but a `+` is no space. */
  NoPlus,
  Path,
  /** For a name that is only compared. It never fails. */
  Name,
  /** The four above follow again from here, for the last of several passes, which keeps a stray `%`. */
  LastPass,
  FirstPass = 2 * LastPass,
  MiddlePass = FirstPass + 1,
  /** Leaves escapes alone, and applies the policy for raw bytes that are not UTF-8. */
  Text = MiddlePass + 1,
  /** Fails unless a value decodes to UTF-8. */
  Probe = Text + 1,
  Count = Probe + 1,
}

const SET_SIZE = 16
/** The bytes that a result cannot hold as they are, as a set of 128 bits; and the same for JSON and HAProxy. */
export const SPECIALS = 65536
export const JSON_SPECIALS = SPECIALS + SET_SIZE
export const HASH_SPECIALS = JSON_SPECIALS + SET_SIZE

/** The stack of frames. */
export const FRAMES = HASH_SPECIALS + SET_SIZE
export const RULES = FRAMES + 1024
export const RULE_STRIDE = 2048
/** A bit for each `trigramAt` that a name must have somewhere to match a chosen pattern. */
export const TRIGRAMS = RULES + RuleId.Count * RULE_STRIDE
/** The patterns, followed by their text. */
export const PATTERNS = TRIGRAMS + 4096
export const VALUES_END = 262144

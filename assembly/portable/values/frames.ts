// The frames of the code in this folder, as offsets. A field that names a span or a frame takes its room.
// It imports nothing, so that the bundler can work out each offset and write it in place.

/** A value's frame starts with its span. */
export const enum Value {
  /** The value that this one is a part of, or 0 if it comes straight from the input. */
  Outer = 8,
  /** If this is not Plain, the value is a copy of the span at `Source`, with those escapes undone. */
  Spelling = Outer + 4,
  Source = Value.Spelling + 4,
  /** An address in the copy and the one that it came from, so that `originOf` need not start over. */
  Cursor = Source + 8,
  Size = Cursor + 8,
}

/** A URL's frame starts with its span. What is absent starts at 0. */
export const enum Url {
  /** Where the method starts, if the URL is a request's target. */
  Method = 8,
  /** Where the `?` or `#` after the path is, or else the URL's end. */
  PathEnd = Method + 4,
  /** A span. A form has this alone. */
  Query = PathEnd + 4,
  Size = Query + 8,
}

/** A reading's frame starts with that of a URL. */
export const enum Reading {
  /** The value that the URL lies in. It is the one that was read, or a part of that with its escapes undone. */
  Within = Url.Size,
  Size = Reading.Within + Value.Size,
}

/** A sign's frame starts with its span. */
export const enum Sign {
  /** How many times it is percent-encoded. */
  Depth = 8,
  Size = Depth + 4,
}

/** A request's frame starts with the span of its whole line, without any quotes around that. */
export const enum Request {
  Method = 8,
  /** A span. */
  Target = Method + 4,
  /** If the target ends as any word of a text does, its end with any punctuation. It is 0 if a version ends it. */
  WordEnd = Target + 8,
  Spelling = WordEnd + 4,
  Size = Request.Spelling + 4,
}

/** A text's frame starts with the span of the URL that was found last. */
export const enum Text {
  /** Its end with any punctuation. It is 0 for a target that a version ends, which may hold white space. */
  WordEnd = 8,
  /** Where its request's method is, or 0. */
  Method = WordEnd + 4,
  Spelling = Method + 4,
  /** The span of the current line, and the end of the whole text. */
  Line = Text.Spelling + 4,
  End = Line + 8,
  /** Whether the text stands in quotes, with its escapes as they are written. */
  IsQuoted = End + 4,
  /** The line's first quote, after which JSON's escapes count. */
  Quote = IsQuoted + 4,
  /** Where the search goes on. */
  Resume = Quote + 4,
  /** The frame of the line's request. It starts at 0 if there is none, or if it has been passed. */
  Pending = Resume + 4,
  Size = Text.Pending + Request.Size,
}

/** The frames of a field that is being read. They start with that of its value. */
export const enum Read {
  Search = Value.Size,
  Result = Read.Search + Text.Size,
  Size = Read.Result + Reading.Size,
}

/** The frame starts with the span of the surroundings that were found last. */
export const enum Around {
  Kind = 8,
  /** Whether it is a whole field, whose format's escapes have been undone. */
  IsField = Around.Kind + 4,
  /** Where the whole text starts. */
  TextStart = IsField + 4,
  /** The text's own frame. Its URL starts at 0 once the line has no more. */
  Search = TextStart + 4,
  Size = Around.Search + Text.Size,
}

/** A pair that `edit` has listed starts with its span in the input. */
export const enum Pair {
  /** The span of its decoded name. */
  Name = 8,
  /** Where the `&` before it starts in the input, or 0. */
  Gap = Name + 8,
  Size = Gap + 4,
}

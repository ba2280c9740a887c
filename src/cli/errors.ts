/** The command was called wrongly: exit status 2. */
export class UsageError extends Error {}

/** An input is bad, or cannot be read: exit status 1. The message starts with the place. */
export class InputError extends Error {}

// What a form is read from, and into.

export type Body = string | Uint8Array

/** Names and values by turns. */
export type Fields = string[]

/** A name that repeats holds a list. */
export type FlatForm = Record<string, string | string[]>

/** `form` must inherit nothing. */
export function addField(form: FlatForm, name: string, value: string): void {
  const held = form[name]
  if (held === undefined) form[name] = value
  else if (typeof held === 'string') form[name] = [held, value]
  else held.push(value)
}

export function collectFlat(fields: Fields, form: FlatForm): FlatForm {
  for (let i = 0; i < fields.length; i += 2) addField(form, fields[i], fields[i + 1])
  return form
}

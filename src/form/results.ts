// The types of a parsed form, which follow the options.
import type { Duplicates } from './shape.ts'

/** A name that repeats holds a list. */
export type FlatForm<Value = string> = Record<string, Value | Value[]>

/** What a nested name can hold. */
export type NestedValue<Value = string> = Value | NestedValue<Value>[] | NestedForm<Value>

/** A form whose bracketed names have become objects and lists. */
export interface NestedForm<Value = string> {
  [name: string]: NestedValue<Value>
}

/** `Shaped` if the names in the option `lists` are known at compile time, and otherwise `Form`. */
type WithLists<List extends string, Form, Shaped> = [List] extends [never]
  ? Form
  : string extends List
    ? Form
    : Shaped

type FlatValues<Value, List extends string, Rule extends Duplicates> = 'list' extends Rule
  ? FlatForm<Value>
  : string extends List
    ? FlatForm<Value>
    : Record<string, Value>

/**
 * One value under each name but those in `lists`. A name that is written out takes the second signature. One that is
 * only known to be a string may be in `lists`, and takes the first, as does a comparison with a `Record`.
 */
interface BesideLists<Value> {
  [name: string]: Value | Value[]
  // biome-ignore lint/suspicious/noExplicitAny: `${string}` would be the same type as `string`
  [name: `${any}`]: Value
}

/** A flat form under the options `lists` and `duplicates`. */
export type FlatResult<Value, List extends string, Rule extends Duplicates> = WithLists<
  List,
  FlatValues<Value, List, Rule>,
  { [Name in List]?: Value[] } & ('list' extends Rule ? FlatForm<Value> : BesideLists<Value>)
>

/** A nested form under the option `lists`. */
export type NestedResult<Value, List extends string> = WithLists<
  List,
  NestedForm<Value>,
  NestedWithLists<Value, List>
>

type NestedWithLists<Value, List extends string> = { [Name in List]?: NestedItem<Value, List>[] } & {
  [name: string]: NestedItem<Value, List>
}
type NestedItem<Value, List extends string> = Value | NestedItem<Value, List>[] | NestedWithLists<Value, List>

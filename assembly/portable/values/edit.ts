// Drops, sets and sorts the pairs of a query. The pairs are first listed in the free space after the output.
import { areEqual, copy, find, isPlain, setWord, wordAt } from '../../twins/primitives'
import { letters } from '../bytes/characters'
import { PLUS } from '../bytes/flags'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { append, pastDraft, put, reserve } from '../bytes/output'
import { decodeScalar } from '../bytes/scalar'
import { Pair, Url } from './frames'
import { Edits } from './layout'
import { nameEnd, pairEnd } from './pairs'
import { anyMatches, mayBeChosen } from './patterns'
import { isSorted, sortPairs } from './sort'
import { cutOut } from './splice'
import { originOf } from './value'

/** Takes a URL or a form that has been read, and the value that it lies in. Returns the end of the output. */
export function edit(url: i32, value: i32, splice: i32, out: i32): i32 {
  const isForm = startOf(url) === 0
  const hasQuery = startOf(url + Url.Query) > 0
  const mark = isForm ? startOf(url + Url.Query) : wordAt(url + Url.PathEnd)
  const from = hasQuery ? startOf(url + Url.Query) : mark
  const to = hasQuery ? endOf(url + Url.Query) : mark
  const settingsLength = endOf(Edits.Text) - startOf(Edits.Text)
  if (from === to && settingsLength === 0) return out

  // The names that have been decoded, the settings, the pairs of the query, and then the pairs of the result.
  const names = reserve(pastDraft(out), to - from + settingsLength)
  const settings = pastDraft(names + to - from + settingsLength)
  const start = originOf(value, mark)
  const markEnd = originOf(value, from)
  const pairs =
    settingsLength > 0 ? listPairs(startOf(Edits.Text), endOf(Edits.Text), 0, settings, names) : settings
  const list = listPairs(from, to, value, pairs, names + settingsLength)
  const free = reserve(list, listSize(settings, list)) + listSize(settings, list)

  let listEnd = choosePairs(settings, pairs, list)
  let isChanged = listEnd - list !== listSize(pairs, list) || hasSetting(list, listEnd, pairs)
  if (wordAt(Edits.Sorts) !== 0 && !isSorted(list, listEnd)) {
    listEnd = sortPairs(list, listEnd)
    isChanged = true
  }
  if (!isChanged) return out

  const draft = pastDraft(free)
  let end = cutOut(splice, start, endOf(list - Pair.Size), draft)
  if (hasPair(list, listEnd)) {
    if (!isForm) end = hasQuery ? append(start, markEnd, end) : put(end, letters('?'))
    end = writePairs(list, listEnd, list - pairs > Pair.Size ? pairs + Pair.Size : 0, end)
  }
  return copy(draft, end, out)
}

/** The room for the addresses of the pairs from `from` to `to`. */
// @inline
function listSize(from: i32, to: i32): i32 {
  return ((to - from) / Pair.Size) * 4
}

/** Lists every piece between two `&`, empty ones too. Returns the end of the list. */
// @inline
function listPairs(at: i32, to: i32, value: i32, pair: i32, names: i32): i32 {
  for (let gap = 0, end = at; at <= to; at = end + 1, pair += Pair.Size) {
    end = pairEnd(at, to)
    const equals = nameEnd(at, end)
    const start = originOf(value, at)
    setSpan(reserve(pair, Pair.Size), start, originOf(value, end))
    setWord(pair + Pair.Gap, gap)
    gap = endOf(pair)
    if (isPlain(at, equals, PLUS)) setSpan(pair + Pair.Name, at, equals)
    else {
      setSpan(pair + Pair.Name, names, decodeScalar(at, equals, names, 0, PLUS))
      names = endOf(pair + Pair.Name)
    }
  }
  return pair
}

/** Lists the addresses of the result's pairs. The settings end where the `pairs` start, and those where the list does. */
// @inline
function choosePairs(settings: i32, pairs: i32, list: i32): i32 {
  let end = list
  for (let pair = pairs; pair < list; pair += Pair.Size) {
    const isEmpty = startOf(pair) === endOf(pair)
    if (!isEmpty && isDropped(startOf(pair + Pair.Name), endOf(pair + Pair.Name))) continue
    let isSet = false
    for (let setting = settings; setting < pairs && !isEmpty; setting += Pair.Size) {
      if (!haveSameName(setting, pair)) continue
      isSet = true
      end = place(setting, end)
    }
    if (isSet) continue
    setWord(end, pair)
    end += 4
  }
  for (let setting = settings; setting < pairs; setting += Pair.Size) {
    // A new pair takes the place of the nothing after a last `&` or `?`.
    const followsNothing = end > list && startOf(wordAt(end - 4)) === endOf(wordAt(end - 4))
    if (awaitsPlace(setting)) end = place(setting, followsNothing ? end - 4 : end)
  }
  return end
}

/** A setting without `=` only removes, and one whose gap is -1 has been placed. */
function awaitsPlace(setting: i32): boolean {
  return wordAt(setting + Pair.Gap) >= 0 && nameEnd(startOf(setting), endOf(setting)) < endOf(setting)
}

function place(setting: i32, end: i32): i32 {
  if (!awaitsPlace(setting)) return end
  setWord(setting + Pair.Gap, -1)
  setWord(end, setting)
  return end + 4
}

// @inline
function haveSameName(one: i32, other: i32): boolean {
  const length = endOf(one + Pair.Name) - startOf(one + Pair.Name)
  const name = startOf(other + Pair.Name)
  return endOf(other + Pair.Name) - name === length && areEqual(startOf(one + Pair.Name), name, length)
}

// @inline
function isDropped(from: i32, to: i32): boolean {
  const chosen = wordAt(Edits.Chosen)
  if (wordAt(Edits.Spared) < chosen && !matchesName(wordAt(Edits.Spared), chosen, from, to)) return true
  const end = wordAt(Edits.PatternsEnd)
  return chosen < end && mayBeChosen(from, to) && matchesName(chosen, end, from, to)
}

/** A pattern matches the name, or what precedes its first `[`. */
function matchesName(list: i32, end: i32, from: i32, to: i32): boolean {
  const bracket = find(from, to, letters('['))
  return anyMatches(list, end, from, to) || (bracket < to && anyMatches(list, end, from, bracket))
}

function hasSetting(list: i32, end: i32, pairs: i32): boolean {
  while (list < end && wordAt(list) >= pairs) list += 4
  return list < end
}

function hasPair(list: i32, end: i32): boolean {
  while (list < end && startOf(wordAt(list)) === endOf(wordAt(list))) list += 4
  return list < end
}

/** Each pair keeps the spelling of the `&` before it. One that had none gets that of the `model`, if there is one. */
function writePairs(list: i32, end: i32, model: i32, out: i32): i32 {
  for (let entry = list; entry < end; entry += 4) {
    const pair = wordAt(entry)
    const gap = entry > list ? wordAt(pair + Pair.Gap) : startOf(pair)
    if (gap <= 0)
      out = model > 0 ? append(wordAt(model + Pair.Gap), startOf(model), out) : put(out, letters('&'))
    out = append(gap > 0 ? gap : startOf(pair), endOf(pair), out)
  }
  return out
}

// Reading the job, and reporting its faults.
import { setWord, wordAt } from '../../twins/primitives'
import { RULE_FLAGS } from '../layout'
import { FAILED } from './codes'
import { FAULT, FAULT_AT, JOB_TRAITS, RULE_STRIDE, RULES } from './layout'

// @inline
export function hasTrait(trait: i32): boolean {
  return (wordAt(JOB_TRAITS) & trait) !== 0
}

/** The address of the rule with this index. */
// @inline
export function ruleAt(index: i32): i32 {
  return RULES + index * RULE_STRIDE
}

// @inline
export function flagsOf(index: i32): i32 {
  return wordAt(ruleAt(index) + RULE_FLAGS)
}

export function fail(fault: i32, at: i32): i32 {
  setWord(FAULT, fault)
  setWord(FAULT_AT, at)
  return FAILED
}

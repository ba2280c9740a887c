// All that src/records/ knows of assembly/.
export { Fault } from '../../../assembly/portable/bytes/faults.ts'
export * from '../../../assembly/portable/formats/codes.ts'
export {
  FORM_GROWTH,
  MAX_FIELDS,
  MAX_FORM_DEPTH,
  MAX_JSON_DEPTH,
  MAX_NAMES,
  NO_LIMIT,
} from '../../../assembly/portable/formats/layout.ts'
export { Mode, RuleId } from '../../../assembly/portable/values/layout.ts'
export { Known, Shape } from '../../../assembly/portable/values/reading.ts'

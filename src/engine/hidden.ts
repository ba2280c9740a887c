export { isHidden, isLayout, isUnsafeRaw } from '../../assembly/portable/bytes/hidden.ts'

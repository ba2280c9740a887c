export { isHidden, isLayout, isUnsafeRaw } from '../../assembly/portable/codec/hidden.ts'

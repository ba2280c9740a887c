export { isUtf8 } from '../vector/validate'

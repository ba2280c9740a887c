declare module 'bytes' {
  const bytes: { parse(size: number | string): number | null }
  export default bytes
}

/** The usual names of `redact`, as someone would write them for a regular expression. */
export const SECRET_NAMES = String.raw`[\w.-]*(?:passw|secret|token|signature|credential|session|sessid|apikey|accesskey|csrf)[\w.-]*|(?:[\w.-]*[_-])?key|auth|authorization|sig|sid|pwd|pass|jwt|otp`

const SECRET = new RegExp(`^(?:${SECRET_NAMES})$`, 'i')

export function withUrl(text: string, change: (query: URLSearchParams) => void): string {
  const url = new URL(text)
  change(url.searchParams)
  return url.href
}

export function maskWithUrl(text: string): string {
  return withUrl(text, (query) => {
    for (const name of [...query.keys()]) if (SECRET.test(name)) query.set(name, 'REDACTED')
  })
}

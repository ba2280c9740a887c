import { button } from './dom.js'
import { hint } from './fault.js'
import { openUrl } from './trail.js'

const WEB = /^(?:https?|wss?|ftp)$/i
/** Schemes with no host and no form. Their text can pass for a port or a password, and a `+` in it is a plus. */
export const HOSTLESS = /^(?:tel|sms|fax|callto|mailto|sips?|xmpp|acct|urn|data|javascript):/i
const BARE_HOST =
  /^(?:[^\s/?#@]+@)?(?:[\p{L}\p{N}_.-]+:\d+|(?:localhost|\[[\da-f:.]+\]|[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+)(?::\d+)?)(?:[/?#]|$)/iu
const LOCAL = /^(?:localhost\b|127\.|\[::1\])/i

const fix = (text, label, url) =>
  hint(
    text,
    button(label, () => openUrl(url)),
  )

function schemeHint(text, { scheme, host }) {
  if (host) return
  const start = text.slice(0, 2000)
  const mistyped = /^(https?|wss?|ftp)(?::[/\\]*|;?\/\/)(?=[^/\\?#:@])/i.exec(start)
  if (mistyped) {
    const prefix = `${mistyped[1]}://`
    const url = prefix + text.slice(mistyped[0].length)
    return fix(`A host must follow exactly ${prefix} to be listed as one.`, `Write ${prefix}`, url)
  }
  if (/^(?:\\[/\\]|\/\\)/.test(start)) return hint('A browser reads \\ as /, so this leads to another host.')
  if (!BARE_HOST.test(start) || HOSTLESS.test(start)) return
  const prefix = LOCAL.test(start) ? 'http://' : 'https://'
  const reading = scheme ? 'what comes before the colon is read as the scheme' : 'it is read as a path'
  return fix(
    `This seems to start with a host, but without ${prefix} ${reading}.`,
    `Add ${prefix}`,
    prefix + text,
  )
}

function authorityHint(text, { scheme, userinfo, host, port }) {
  if (port && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    return hint('The port must be a number from 0 to 65535. A browser refuses this link.')
  }
  if (host === undefined) return
  if (host === '' && WEB.test(scheme ?? 'https')) return hint('The host is missing.')
  // Chromium's URL accepts this one, against the standard.
  if (host.includes(' ')) return hint('The host is not valid: it holds a space.')
  if (!URL.canParse(text, 'https://base.invalid')) {
    return hint('The host is not valid. A browser refuses this link.')
  }
  if (userinfo !== undefined) return hint('What comes before the @ is a user name, not the host.')
}

/** Where a link will not do what its parts suggest. `splitUrl` itself accepts any text. */
export function urlHints(text, parts) {
  const hints = [schemeHint(text, parts) ?? authorityHint(text, parts)]
  if (/[\t\n]/.test(text)) {
    const joined = text.replace(/[\t\n]/g, '')
    hints.push(fix('A browser drops the tabs and line breaks in a link.', 'Drop them', joined))
  }
  return hints.filter(Boolean)
}

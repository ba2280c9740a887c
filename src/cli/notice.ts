import type { Census } from '../records/census.ts'
import type { Job } from '../records/job.ts'
import { USUAL_SECRETS } from '../url/changes.ts'

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`

/** What a run says of its work at its end, unless it is quiet. It is no warning. */
export function noticeFor({ counts }: Census, { command, params }: Job): string | undefined {
  if (command === 'extract' && counts[0] > 0)
    return `${counted(counts[0], 'cell')} gained a ' so as not to be a formula; --allow-formulas writes them as they are`
  if (command !== 'redact') return undefined
  const [userinfos, ...values] = counts
  // The user's own patterns are listed even with 0, which may show a mistyped one.
  const found = [...params, ...USUAL_SECRETS].flatMap((pattern, i) =>
    i < params.length || values[i] > 0 ? `${pattern}: ${values[i]}` : [],
  )
  if (userinfos > 0) found.push(`userinfo: ${userinfos}`)
  return found.length > 0 ? `Masked ${found.join(', ')}` : 'Found nothing to mask'
}

/** One to four bytes of text, as the number that `wordAt` reads. Both builds put that number in place of the call. */
export function letters(text: string): i32 {
  let word = 0
  for (let i = 0; i < text.length; i++) word |= text.charCodeAt(i) << (i * 8)
  return word
}

/** Bad input, at this offset in what the engine was given. The caller names the cause. */
export class Fault {
  constructor(readonly offset: number) {}
}

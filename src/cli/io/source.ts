/** The chunks of an input as it is stored, of which the first can be looked at before they are passed on. */
export class Source {
  /** The bytes that have been read ahead. Until `keepHead`, the next read may overwrite them. */
  head: Buffer = Buffer.alloc(0)
  private isKept = true

  constructor(
    private readonly chunks: AsyncGenerator<Buffer>,
    private readonly onRead: (count: number) => void,
  ) {}

  /** Reads on until the head is long enough. Returns true if the input ends first. */
  async endsBefore(isEnough: (head: Buffer) => boolean): Promise<boolean> {
    while (!isEnough(this.head)) {
      this.keepHead()
      const { done, value } = await this.chunks.next()
      if (done) return true
      this.onRead(value.length)
      this.isKept = this.head.length > 0
      this.head = this.isKept ? Buffer.concat([this.head, value]) : value
    }
    return false
  }

  keepHead(): void {
    if (!this.isKept) this.head = Buffer.from(this.head)
    this.isKept = true
  }

  // A generator that is declared anew for each input keeps all that it can reach alive until a full collection.
  async *all(): AsyncGenerator<Buffer> {
    yield this.head
    for await (const chunk of this.chunks) {
      this.onRead(chunk.length)
      yield chunk
    }
  }
}

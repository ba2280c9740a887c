delete globalThis.Buffer

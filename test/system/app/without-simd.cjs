// V8 has no switch for SIMD. Spoiling the prefix of its opcodes makes the validator refuse the module.
const SIMD_PREFIX = 0xfd

WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct: (Module, [bytes]) => new Module(bytes.map((byte) => (byte === SIMD_PREFIX ? 0xff : byte))),
})

// What the kernels ask of JavaScript: see `Callbacks` in src/engine/plain/callbacks.ts.
export declare function growMemory(out: i32, count: i32): void
export declare function convertInCharset(from: i32, to: i32, out: i32, rule: i32): i32
export declare function changeText(from: i32, to: i32): i32
export declare function fitsDouble(from: i32, to: i32): boolean
export declare function nestNames(out: i32, end: i32, formStart: i32, formEnd: i32): i32
export declare function readDirective(from: i32, to: i32): i32

"""The globals of the language, and the usual ones of Node, of browsers and of test runners."""

_NAMES = """
    AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array Boolean DataView Date Error EvalError
    FinalizationRegistry Float16Array Float32Array Float64Array Function Infinity Int16Array Int32Array Int8Array Intl
    Iterator JSON Map Math NaN Number Object Promise Proxy RangeError ReferenceError Reflect RegExp Set
    SharedArrayBuffer String Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray
    WeakMap WeakRef WeakSet WebAssembly decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval globalThis
    isFinite isNaN parseFloat parseInt unescape

    AbortController AbortSignal Blob Buffer CustomEvent Event EventTarget FormData Headers Request Response TextDecoder
    TextEncoder URL URLSearchParams WebSocket __dirname __filename atob btoa clearImmediate clearInterval clearTimeout
    console crypto exports fetch global module performance process queueMicrotask require setImmediate setInterval
    setTimeout structuredClone

    XMLHttpRequest alert cancelAnimationFrame document history localStorage location navigator
    requestAnimationFrame sessionStorage window

    afterAll afterEach beforeAll beforeEach describe expect fdescribe fit it jest test xdescribe xit xtest
"""
BUILTIN_NAMES = frozenset(_NAMES.split())

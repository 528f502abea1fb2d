"""Each use of a name resolves to the declaration that the TypeScript compiler finds for it."""

from tests.languages.ecmascript.compiler import disagreements
from tests.rewrite.tables import block

SAMPLES = {
    "hoisting.js": """
        f(a, b, c, g, inner);
        { var a; let b; function g() {} g(b); }
        function f() { return [a, c]; if (a) { var c; } function inner() {} }
        for (var i = 0; i; i++) i;
        for (let j of k) j;
        for (var [m, { n }] in o) m;
        for (p of q) p;
        for (const r = 0; r; ) { const r = 1; r; }
        switch (s) { case t: let s, t; s; }
        try { e; } catch ({ e, u = e }) { e; u; var v; }
        label: for (;;) { break label; }
        [i, j, m, n, r, e, v];
        ({ a, b: c, [i]: m = n, ...v } = a);
    """,
    "functions.js": """
        const a = 1, key = 2;
        function f(x = a, { y, z: [w = y], [key]: k, ...rest }) { var a; return [a, x, z, w, k, rest, arguments]; }
        const g = function named(p) { return named(p); }, h = async q => q, i = function* gen() { gen; };
        const o = { [key](key) { return key; }, get a() { return a; }, a, key: key, async *m(a) { a; } };
        [named, p, q, gen];
    """,
    "classes.js": """
        class A extends B { a = a; static b = A; [c] = 1; static { var c; c; } m(a) { return a; } #d = c; }
        const C = class D extends D { m() { return D; } };
        export default class E {}
        export { A, C as F };
        export { G, A as H } from "m";
        export * as I from "m";
        [D, E, F, G, H, I];
    """,
    "requires.js": """
        const a = require("a"), { b, c: d, e = 1, f: { g }, ...h } = require("b"), i = require("c").i;
        const j = require("d")(1), [k] = require("e"), l = require("f").default;
        function m() { var a = require("g"); return [a, b]; }
        function n(require) { const a = require("h"); return a; }
        [a, b, c, d, e, f, g, h, i, j, k, l];
    """,
    "jsx.tsx": """
        import A, * as b from "m";
        const div = 1, _c = 2, $d = 3;
        const e = <A div={div} {...b} a:b="1"><b.C.D></b.C.D><div /><_c /><$d /><My-tag /><svg:a />{A}</A>;
        const f = <T,>(A: T) => <A<T> />;
    """,
    "types.ts": """
        import type { A } from "m";
        import { type B, C as D } from "m";
        import E = require("m");
        type T = 1; const T = 1; interface I<T> extends J<T> { m<U>(u: U, t: T): typeof u; (v: T): U; new (w: T): I<T> }
        function f<T>(A: A, I: T): A is B { type D = 1; const E: D = D; let x: typeof A; return E as E.F; }
        function g(x: I<1>): asserts x; function g(y: any) { return [x, y, T as T]; }
        function is(object: bigint): object is 1 { using T = object; return T; }
        type M = { [K in keyof K2 as K]: K } | K;
        type N<X> = X extends [infer T, infer U extends T] ? [T, U] : [T, U];
        type O<X> = X extends (X extends 1 ? infer T : 2) ? T : T;
        type P = [T: T, A?: A, ...B: B[]] | { [T: string]: typeof T } | ((T: T) => typeof T) | (new <T>() => T);
        type Q = import("m").A | typeof import("m").T | `${T}`;
        abstract class R<T> extends S<T> implements I<T> { constructor(private A: A) { A; } abstract m(T: T): void; }
        function h() { const R = 1; type I = 1; let y: R.Z; class V implements R {} return R satisfies R; }
        function k(x: T): T { type T = 2; return x; }
        function d(@T T: number, this: R<1>) {}
        class W { @T m(T: number) {} n(@T T: number) {} }
        export type { T };
        export default I;
    """,
    "enums.ts": """
        const A = 1, B = 2;
        enum E { A, C = A + B, "D" = C, F = D }
        enum E { G = A }
        const enum H { I = E.A }
        function f<E>(x: E.A, y: E) { return [A, C, H]; }
    """,
    "namespaces.ts": """
        const a = 1, b = 2, Types = 3;
        namespace N { export const a = 1; var b; export type T = 1; export function f() { return [a, b]; } }
        namespace N { a; b; f(); let t: T; }
        namespace O.P.Q { O; P; Q; export const c = 1; }
        namespace O { P; Q; }
        import R = O.P;
        function g() { interface N {} let t: N.T; }
        namespace Outer { namespace Types { export type T = 1; } Types; let t: Types.T; namespace N {} N; }
        declare module "m" { const a: 1; export { a }; }
        declare global { var shared: 1; interface Window {} }
        declare module "n" { global { var d: 1; } export { d }; }
        declare const d: 1; declare function e(): void;
        [N, O, P, R, d, e, f];
        export as namespace Lib;
    """,
}


def test_each_use_has_the_declaration_that_the_compiler_finds(tmp_path):
    for name, text in SAMPLES.items():
        (tmp_path / name).write_text(block(text))

    count, found = disagreements([tmp_path / name for name in SAMPLES])

    assert found == []
    assert count > 200

#!/usr/bin/env node
// Each function gives the same with probes as without, and has the same text.
const cases = {
  strict() { 'use strict'
    return (function () { return this })() },
  noSemicolons() {
    let a = 1
    a > 0 ? a++ : a--
    ;[a].forEach((x) => a += x)
    a < 9 && Math.abs(a)
    return a
  },
  tight() { return(1)<(2)/Number(1)/* < */ },
  comments: () => (1 // <
  ) /* ) */ <= ((1)),
  optional() { const o = { f: null, n: { g() { return this.v }, v: 2 } }; return [o.f?.().x.y(), o.n?.g(), o.z?.g().h, (o.n?.g)(), o.n.g?. ()] },
  news() { function A() { return function B() { this.b = 1 } } return [new new A()().b, new (A())().b, new Date(0).getTime(), new Map] },
  evals() { const local = 4; return eval('local') },
  names() { let a, b = null; a ??= () => {}; b ||= class {}; const c = () => {}; return [a.name, b.name, c.name, ((x, y = 1) => x).length] },
  sequences() { let n = 0; if (n++, n) n += (1, 2); return (n++, n) },
  danglingElse() { let n = 0; for (const x of [1, 2]) if (x > 1) n += x; else n--; if (n) do n++; while (n < 3); else n = 9; return n },
  labels() { let n = 0; outer: for (const a of [1, 2]) inner: for (const b in [1, 2]) { if (b > 0) continue outer; n += a; continue inner } return n },
  switches() { const r = []; for (const x of [1, 2, 3]) switch (x) { case 1: case 2: r.push('low'); default: r.push(x) } return r },
  objectBody: () => [1].map((x) => ({ x })),
  spreads() { return [Math.max(...[1, 2], 3,), Array.of(), Array.of((1, 2))] },
  conversions() { let n = 0; const o = { valueOf: () => ++n }; return [o < o, o + 1, o * 2, n, 1n + 2n > 2n, 'a' + 1 - 1, -0 * 1, 0 / 0] },
  classes() {
    class A { #p = 1; static s = 2; static { A.t = 3 } constructor(x) { this.x = x } has(o) { return #p in o } get g() { return this.#p } }
    class B extends (((base) => base)(A)) { constructor() { super(5); this.y = super.has(this) } }
    return [new B(), new B().g, A.t]
  },
  generators() { function* g() { const x = yield Number(1); return x < (yield 2) } const i = g(); return [i.next(), i.next(1), i.next(3)] },
  templates() { const tag = (s, ...v) => s.raw.join(v); return [tag`a${1 < 2}b`, `${String(1) ? 'x' : 'y'}`] },
  catches() { try { null.x() } catch { try { throw 1 } catch ({ length }) { return length } } finally { Number() } },
  looksLikeAssertions() {
    const expect = (x) => ({ to: { be: (...y) => [x, y] } }), o = { a: null, b: { should: 1 } }
    o.a?.b.should
    o.b.should
    return expect(...[1]).to.be(2, ...[3])
  },
  async awaits() { const f = async (x) => x; return [await f(1) < await f(2), (await f({ a: 1 })).a, await (f(2))] },
  unusualValues() {
    const { proxy, revoke } = Proxy.revocable({}, {}); revoke()
    const loop = { get boom() { throw new Error('read') } }; loop.loop = loop
    return [proxy, loop, Symbol('s'), Object.create(null), new Map([[1, 2]]), new Uint8Array(2)].map((x) => typeof x)
  },
}

;(async () => {
  for (const [name, f] of Object.entries(cases)) console.log(name, await f(), String(f))
})()

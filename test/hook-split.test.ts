import { expect, test } from "vitest";
import { Bundle } from "../scripts/hook/split.js";

/** Runs a bundle with all its units cold, and gives its exports and the units that it compiled. */
function runCold(code) {
  const { hot, cold } = new Bundle(`"use strict";${code}`).split(() => false);
  const compiled = [];
  const module = { exports: undefined };
  new Function("module", "coldText", hot)(module, (unit) => (compiled.push(cold[unit]), cold[unit]));
  return { value: module.exports, compiled };
}

test.each([
  ["function f(n){return n?n*f(n-1):1}module.exports=f(4)", 24],
  ["var a=class{m(){return 1}},b=class extends a{n(){return 2}};module.exports=new b().m()", 1],
  ["var a={one:1,two:2,three:3};module.exports=a===a", true],
  ["var a='a long enough text';module.exports={a}.a", "a long enough text"],
  ["var n=10000000000000;function f(){n++}f();module.exports=n", 10000000000001],
  ["var a='a long enough text';function f(a){return a}module.exports=f(1)", 1],
  ["function f(){return 1}var t={f,g:()=>f()+1,h:(x)=>x};module.exports=t.f()+t.g()+t.h(4)", 7],
  ["var z=0*Math.abs(-1234567);module.exports=z+z", 0],
])("a split bundle means the same: %s", (code, expected) => expect(runCold(code).value).toBe(expected));

test("only what is used gets compiled, and only once", () => {
  const { compiled } = runCold("function u(){return 'unused'}var t={u,a:()=>'row a',b:()=>'row b'};t.a();t.a()");
  expect(compiled.filter((text) => text.includes("row a"))).toHaveLength(1);
  expect(compiled.join()).not.toMatch(/row b|unused/);
});

import { Script } from "node:vm";
import { expect, test } from "vitest";
import { loadUnits } from "../packages/hook-cli/src/start/load-units.js";
import { chunksFor } from "../scripts/hook/chunks.js";
import { partsOf } from "../scripts/hook/seal.js";
import { evaluator } from "../scripts/hook/training.js";
import { Units } from "../scripts/hook/units.js";

/** Runs a bundle as the hook does, and gives its exports and the parts that it compiled. */
function run(code, chunksOf = () => [[0]]) {
  const units = new Units(`"use strict";${code}`);
  units.precompute(evaluator(units.expressions()));
  const [sizes, ...parts] = partsOf(units, chunksOf(units.count));
  const compiled = [];
  const compile = (part) => (compiled.push(parts[part]), new Script(parts[part]));
  return { value: loadUnits({ chunkSizes: JSON.parse(sizes), compile }, undefined), compiled };
}

const LONG = `"${"a method this long is cut out of the table that holds it. ".repeat(3)}"`;
const inTwoChunks = (count) => [1, 0].map((odd) => [...Array(count).keys()].filter((unit) => unit % 2 === odd));

test.each([
  ["function f(n){return n?n*f(n-1):1}module.exports=f(4)", 24],
  ["var a=class{m(){return 1}},b=class extends a{n(){return 2}};module.exports=new b().m()", 1],
  ["var a={one:1,two:2,three:3};module.exports=a===a", true],
  ["var a='a long enough text';module.exports={a}.a", "a long enough text"],
  ["var n=10000000000000;function f(){n++}f();module.exports=n", 10000000000001],
  ["var a='a long enough text';function f(a){return a}module.exports=f(1)", 1],
  ["function f(){return 1}var t={f,g:()=>f()+1,h:(x)=>x};module.exports=t.f()+t.g()+t.h(4)", 7],
  ["var z=0*Math.abs(-1234567);module.exports=z+z", 0],
  ["function f(){}var t=[f];function g(){return t[0]===f}module.exports=g()", true],
  [`var a=class s{x=2;m(){${LONG};return this instanceof s&&this.x}};module.exports=new a().m()`, 2],
  [`var t={*m(y){${LONG};yield y}};module.exports=t.m(5).next().value`, 5],
  [`var t={__proto__:{m:()=>1},m(y){${LONG};return super.m()+y}};module.exports=t.m(1)`, 2],
  [`var t={x:6,m(y){${LONG};return this.x+y}};module.exports=t.m(1)`, 7],
])("a split bundle means the same: %s", (code, expected) => {
  expect(run(code).value).toBe(expected);
  expect(run(code, inTwoChunks).value).toBe(expected);
});

test("only what is used gets compiled, and only once", () => {
  const { compiled } = run("function u(){return 'unused'}var t={u,a:()=>'row a',b:()=>'row b'};t.a();t.a()");
  expect(compiled.filter((text) => text.includes("row a"))).toHaveLength(1);
  expect(compiled.join()).not.toMatch(/row b|unused/);
});

test("a function that asks for it is run by the build, and what it reads is not loaded", () => {
  const { value, compiled } = run(
    'var t={one:"a long enough text"};function f(){"use precomputed";return Object.keys(t)}module.exports=f()',
  );
  expect(value).toEqual(["one"]);
  expect(compiled.join()).not.toMatch(/long enough|Object\.keys/);
});

test("units share a chunk when that costs their runs less than opening another", () => {
  const runs = [[0, 1], [0, 1, 2], [0, 3], [0]].map((units) => new Set(units));
  expect(chunksFor([40_000, 10, 10, 40_000, 10], runs).sort()).toEqual([[0, 1, 2], [3]]);
});

test("a chunk that would be too large is cut into pieces", () => {
  expect(chunksFor([30_000, 10_000, 30_000], [new Set([0, 1, 2])])).toEqual([[0, 1], [2]]);
});

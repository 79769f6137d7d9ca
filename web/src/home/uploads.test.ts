import assert from "node:assert/strict";
import { test } from "node:test";
import { gather } from "./uploads";

const files = (names: string) => (names.match(/\S+/g) ?? []).map((name) => ({ name }));

test("cards and images join their map in either order, and another map begins afresh", () => {
  for (const [earlier, picked, sent] of [
    ["", "a.map a.gif", "a.map a.gif"],
    ["a.map", "a.JPG a.cards", "a.map a.JPG a.cards"],
    ["a.zip", "risk.cards", "a.zip risk.cards"],
    ["a.png", "a.map", "a.png a.map"],
    ["a.map a.png", "a.png", "a.map a.png"],
    ["a.map a.png", "b.map", "b.map"],
    ["a.map", "download", "download"],
    ["notes.txt", "a.png", "a.png"],
  ] as const) {
    assert.deepEqual(gather(files(earlier), files(picked)), files(sent), `${earlier}, then ${picked}`);
  }
});

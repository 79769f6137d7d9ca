import assert from "node:assert/strict";
import { test } from "node:test";
import { readWhole } from "./typed";

test("a typed number is taken as it is, or not at all", () => {
  assert.deepEqual(
    ["3", " 5 ", "04"].map((text) => readWhole(text, 3, 5)),
    [3, 5, 4],
  );
  for (const text of ["", "1", "6", "-3", "3.5", "4e0", "0x4", "abc"]) {
    assert.equal(readWhole(text, 3, 5), "Type a whole number from 3 to 5.", text);
  }
});

test("a number may be typed as the page writes it, but a decimal comma is no separator", () => {
  assert.equal(readWhole("10,000", 1, 10_000), 10_000);
  for (const text of ["2,5", "0,500", "1,00", ",100", "1,0000"]) {
    assert.equal(readWhole(text, 1, 10_000), "Type a whole number from 1 to 10,000.", text);
  }
});

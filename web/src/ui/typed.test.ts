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

import assert from "node:assert/strict";
import { test } from "node:test";
import { readSpec, writeSpec } from "./strategy";

test("a strategy is written as it was read, without its empty parameters", () => {
  for (const player of ["hard", "defensive:ratio=2.5,margin=0"]) assert.equal(writeSpec(readSpec(player)), player);
  assert.equal(writeSpec({ name: "defensive", parameters: { ratio: "", margin: "4" } }), "defensive:margin=4");
  assert.equal(writeSpec({ name: "expert", parameters: { effort: "" } }), "expert");
});

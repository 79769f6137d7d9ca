import assert from "node:assert/strict";
import { test } from "node:test";
import type { VNode } from "preact";
import type { Side } from "../model/wire";
import { Counter } from "./Counter";

test("a counter's number keeps its size however many armies there are", () => {
  const numbers = [42, 9100, 12_345, 2_000_000_000].map((armies) => {
    const drawn = Counter({ side: {} as Side, armies }) as VNode<{
      children: VNode<{ "font-size": number; children: string }>[];
    }>;
    return drawn.props.children.at(-1)?.props;
  });
  assert.deepEqual(
    numbers.map((number) => number?.children),
    ["42", "9100", "12k", "2B"],
  );
  assert.ok(numbers.every((number) => number && number["font-size"] >= 11));
});

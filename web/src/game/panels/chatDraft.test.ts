import assert from "node:assert/strict";
import { test } from "node:test";
import type { Message } from "../../api/types";
import { NOBODY } from "../../model/wire";
import { chatDraft, TEAM } from "./chatDraft";

const said = (n: number, from: number, team = false): Message => ({ n, from, team, text: "hm", at: 0 });

test("a reply after a team message goes to the team, until the seat chooses otherwise", () => {
  const draft = chatDraft("one", "secret");
  const after = (...messages: Message[]) => {
    draft.followTeam(messages, 0);
    return draft.get().to;
  };
  assert.equal(after(said(1, 1)), NOBODY);
  assert.equal(after(said(2, 2, true), said(3, 1)), TEAM, "a rival's remark does not make the reply public");
  draft.change({ to: NOBODY });
  assert.equal(after(said(2, 2, true)), NOBODY);
  assert.equal(after(said(4, 2, true), said(5, 0)), NOBODY);
  assert.equal(after(said(6, 0, true)), TEAM);
  draft.change({ to: 1 });
  assert.equal(after(said(7, 2, true)), 1);
});

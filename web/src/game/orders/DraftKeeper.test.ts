import assert from "node:assert/strict";
import { test } from "node:test";
import { pause, Refusal } from "../../api/client";
import type { Action, Order } from "../../model/wire";
import { DraftKeeper, type ServerDraft, type Unsaved } from "./DraftKeeper";

const on = (to: number): Order[] => [{ type: "place", to, armies: 3 }];

async function until(holds: () => unknown) {
  for (let waits = 0; !holds(); waits++) {
    assert.ok(waits < 4000, `gave up waiting for ${holds}`);
    await pause(5);
  }
}

/** A server with one seat's draft, and one browser's storage. */
class Rig {
  has: ServerDraft = { round: 1, draft: 0, orders: [], sealed: false };
  shelved?: Unsaved;
  told: string[] = [];
  trouble?: "unreachable" | "unanswered" | Refusal;

  apply(actions: Action[]) {
    const orders = actions.filter((action) => action.type === "place" || action.type === "send");
    this.has = {
      ...this.has,
      draft: this.has.draft + 1,
      orders: actions.some(({ type }) => type === "clear_orders") ? orders : this.has.orders,
      sealed: actions.at(-1)?.type === "seal",
    };
  }

  elsewhere = (orders: Order[]) => this.apply([{ type: "clear_orders" }, ...orders]);

  private async send(actions: Action[], draft: number): Promise<ServerDraft> {
    if (this.trouble instanceof Refusal) throw this.trouble;
    if (draft !== this.has.draft) throw new Refusal("changed", 409, "redrafted");
    if (this.trouble !== "unreachable") this.apply(actions);
    return this.trouble ? new Promise(() => {}) : this.has;
  }

  open(): DraftKeeper {
    const keeper = new DraftKeeper(this.has, {
      send: (actions, draft) => this.send(actions, draft),
      fetch: async () => this.has,
      shelf: { get: () => this.shelved, set: (unsaved) => (this.shelved = unsaved) },
      tell: (news) => this.told.push(String(news)),
      changed() {},
    });
    keeper.resume();
    return keeper;
  }
}

test("quick edits and a seal arrive in order, and late echoes of them change nothing", async () => {
  const rig = new Rig();
  const page = rig.open();
  for (const to of [1, 2, 3]) page.edit(on(to));
  const echo = rig.has;
  page.undo();
  page.ask("seal");
  await until(() => page.sealed);
  page.hear(echo);
  await pause(0);
  assert.deepEqual([rig.has.orders, page.orders, page.sealed, rig.told, rig.shelved], [on(2), on(2), true, [], undefined]);
});

for (const trouble of ["unreachable", "unanswered"] as const) {
  test(`edits made while the server is ${trouble} are saved after a reload`, async () => {
    const rig = new Rig();
    rig.trouble = trouble;
    const first = rig.open();
    first.edit(on(1));
    first.edit(on(2));
    assert.equal(first.saved, false);
    rig.trouble = undefined;
    const second = rig.open();
    await until(() => second.saved);
    assert.deepEqual([rig.has.orders, second.setAside], [on(2), undefined]);
  });
}

test("a page follows orders made elsewhere, and says so", async () => {
  const rig = new Rig();
  const page = rig.open();
  page.edit(on(1));
  await until(() => page.saved);
  rig.elsewhere(on(2));
  page.hear(rig.has);
  await until(() => rig.told.length === 1);
  assert.deepEqual([page.orders, page.canUndo], [on(2), false]);
});

test("a page that has not heard of newer orders seals nothing, and asks", async () => {
  const rig = new Rig();
  rig.elsewhere(on(1));
  const page = rig.open();
  rig.elsewhere(on(2));
  page.ask("seal");
  await until(() => page.setAside);
  assert.deepEqual([rig.has.sealed, rig.has.orders, page.orders, page.setAside?.orders], [false, on(2), on(2), on(1)]);
  page.settle(true);
  await until(() => page.saved);
  assert.deepEqual(rig.has.orders, on(1));
});

test("refused edits are never called saved, and a reload tries them again", async () => {
  const rig = new Rig();
  rig.trouble = new Refusal("not now", 409, "conflict");
  const page = rig.open();
  page.edit(on(1));
  await until(() => page.setAside);
  assert.deepEqual([page.setAside?.why, page.orders], ["Your changes were not saved: not now.", []]);
  rig.trouble = undefined;
  rig.open();
  assert.deepEqual(rig.has.orders, on(1));
});

test("edits that missed their round are reported, and not carried into the next", () => {
  const rig = new Rig();
  rig.trouble = "unreachable";
  rig.open().edit(on(1));
  rig.has = { ...rig.has, round: 2 };
  assert.deepEqual(rig.open().orders, []);
  assert.match(rig.told.join(), /Round 1 closed before/);
});

test("a draft that the server has lost is not shown as saved", async () => {
  const rig = new Rig();
  const backup = rig.has;
  rig.elsewhere(on(1));
  const page = rig.open();
  rig.has = backup;
  page.hear(backup);
  await until(() => rig.told.length === 1);
  assert.deepEqual(page.orders, []);
});

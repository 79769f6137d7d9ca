import { pause, Refusal } from "../../api/client";
import type { Action, Order } from "../../model/wire";
import type { Shelf } from "../moves/work";

/** Edits that come faster than this are saved together. */
const REST_MS = 300;

/** A seat's orders as the server has them. */
export interface ServerDraft {
  round: number;
  /** Counts the changes to them. */
  draft: number;
  orders: Order[];
  sealed: boolean;
}

/** Orders that the server has not confirmed, with the draft that they replace and what was last sent. */
export interface Unsaved {
  round: number;
  draft: number;
  orders: Order[];
  sent?: Order[];
}

export interface Line {
  /** Sends actions meant for a draft, for as long as it takes to get an answer. */
  send(actions: Action[], draft: number): Promise<ServerDraft>;
  fetch(): Promise<ServerDraft>;
  shelf: Shelf<Unsaved>;
  tell(news: string | Error): void;
  changed(): void;
}

const spelt = (orders: Order[]) =>
  orders.map((o) => (o.type === "place" ? [o.to, o.armies] : [o.from, o.to, o.armies, o.for ?? ""]).join()).sort();

const same = (a: Order[], b: Order[]) => spelt(a).join(" ") === spelt(b).join(" ");

const replacement = (orders: Order[]): Action[] => [
  { type: "clear_orders" },
  ...orders.filter((order) => order.type === "place"),
  ...orders.filter((order) => order.type === "send"),
];

const TOO_LATE = "The round closed before your last changes were saved, so they were not used.";

/**
 * One round's orders. Edits show at once, are kept in the browser until the server has them, and never
 * replace orders that this page has not shown.
 */
export class DraftKeeper {
  /** Orders of this page's that the server did not take, until the player says what becomes of them. */
  setAside?: { orders: Order[]; why: string };
  /** What the player has asked for, until the server has done it. */
  asked?: "seal" | "unseal";

  private unsaved?: Unsaved;
  private earlier: Order[][] = [];
  private lastTopic?: string;
  private working = false;
  private heardMeanwhile?: ServerDraft;

  constructor(
    private server: ServerDraft,
    private readonly line: Line,
  ) {}

  get orders(): Order[] {
    return this.unsaved?.orders ?? this.server.orders;
  }

  get sealed(): boolean {
    return this.server.sealed;
  }

  get saved(): boolean {
    return this.unsaved === undefined;
  }

  get editable(): boolean {
    return !this.sealed && !this.asked && !this.setAside;
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  /** Takes up whatever an earlier page left unsaved. */
  resume() {
    const left = this.line.shelf.get();
    if (!left) return;
    if (left.round === this.server.round) {
      this.unsaved = left;
      if (left.draft !== this.server.draft) this.adopt(this.server);
    } else {
      this.keep(undefined);
      this.line.tell(new Error(`Round ${left.round} closed before the server had confirmed your last changes to its orders.`));
    }
    void this.work();
  }

  /** Changes the orders. Edits in a row on one topic, as by a slider, are undone together. */
  edit(orders: Order[], topic?: string) {
    if (!this.editable) return;
    if (topic === undefined || topic !== this.lastTopic) this.earlier.push(this.orders);
    this.lastTopic = topic;
    this.want(orders);
  }

  undo() {
    const orders = this.editable && this.earlier.pop();
    this.lastTopic = undefined;
    if (orders) this.want(orders);
  }

  ask(what: "seal" | "unseal") {
    if (this.asked || this.setAside || this.sealed === (what === "seal")) return;
    this.asked = what;
    void this.work();
  }

  /** Puts the orders that were set aside in place of the server's, or drops them. */
  settle(useMine: boolean) {
    const mine = this.setAside?.orders;
    this.setAside = undefined;
    if (!mine || !useMine) {
      this.keep(undefined);
      return this.line.changed();
    }
    this.earlier = [this.orders];
    this.want(mine);
  }

  /** Takes note of a state from the stream, which may lag behind the answers to this page's own requests. */
  hear(news: ServerDraft) {
    if (news.round !== this.server.round) return;
    if (this.working) this.heardMeanwhile = news;
    else if (news.draft >= this.server.draft) this.adopt(news);
    else void this.work(true);
  }

  private want(orders: Order[]) {
    this.keep({ round: this.server.round, draft: this.server.draft, orders, sent: this.unsaved?.sent });
    void this.work();
  }

  private keep(unsaved: Unsaved | undefined) {
    this.unsaved = unsaved;
    this.line.shelf.set(unsaved);
  }

  private async work(doubting = false) {
    this.line.changed();
    if (this.working) return;
    this.working = true;
    if (doubting) await this.refresh();
    while (this.unsaved || this.asked) {
      try {
        await this.save();
      } catch (error) {
        if (!(await this.refused(error as Error))) break;
      }
      this.line.changed();
      if (this.unsaved && !this.asked) await pause(REST_MS);
    }
    this.working = false;
    const news = this.heardMeanwhile;
    this.heardMeanwhile = undefined;
    if (news && news.draft > this.server.draft) this.adopt(news);
    this.line.changed();
  }

  private async save() {
    const { asked } = this;
    const orders = this.unsaved?.orders;
    if (this.unsaved) this.keep({ ...this.unsaved, sent: orders });
    const actions: Action[] = [
      ...(this.sealed ? [{ type: "unseal" } as const] : []),
      ...(orders ? replacement(orders) : []),
      ...(asked === "seal" ? [{ type: asked }] : []),
    ];
    const answer = await this.line.send(actions, this.server.draft);
    this.server = answer.round === this.server.round ? answer : { ...this.server, orders: this.orders, sealed: true };
    if (asked) this.asked = undefined;
    const newer = this.unsaved?.orders === orders ? undefined : this.unsaved;
    this.keep(newer && { ...newer, draft: answer.draft });
  }

  /** Deals with a request that failed, and reports whether there is any use in sending another. */
  private async refused(error: Error): Promise<boolean> {
    const code = error instanceof Refusal ? error.code : "";
    const { asked, orders } = this;
    this.asked = undefined;
    if (code === "stale") {
      this.line.tell(this.unsaved ? new Error(TOO_LATE) : "The round closed with your orders as they stood.");
      this.keep(undefined);
      return false;
    }
    if (code === "redrafted") {
      // Orders that the player meant to seal are the player's wish, saved or not.
      if (asked === "seal") this.unsaved ??= { round: this.server.round, draft: this.server.draft, orders };
      if (await this.refresh()) {
        // If nothing that the player saw has changed, the request still stands.
        if (asked && !this.setAside && this.sealed !== (asked === "seal")) this.asked = asked;
        return true;
      }
    }
    if (this.unsaved) this.putAside(`Your changes were not saved: ${error.message.replace(/\.$/, "")}.`);
    else this.line.tell(error);
    return false;
  }

  private async refresh(): Promise<boolean> {
    const news = await this.line.fetch().catch(() => undefined);
    if (news?.round !== this.server.round) return false;
    this.adopt(news);
    return true;
  }

  /** The shelf keeps them meanwhile, so that a reload asks again. */
  private putAside(why: string) {
    this.setAside = { orders: this.orders, why };
    this.unsaved = undefined;
    this.earlier = [];
  }

  /** Takes the server's word for what it has. */
  private adopt(news: ServerDraft) {
    const [before, unsaved] = [this.server, this.unsaved];
    this.server = news;
    if (unsaved && same(unsaved.orders, news.orders)) {
      this.keep(undefined);
    } else if (unsaved?.sent && same(unsaved.sent, news.orders) && !news.sealed) {
      this.keep({ ...unsaved, draft: news.draft }); // an earlier save arrived, and its answer did not
    } else if (unsaved && unsaved.draft !== news.draft) {
      this.putAside("Your orders were changed elsewhere.");
    } else if (news.draft !== before.draft && !same(before.orders, news.orders)) {
      this.earlier = [];
      this.line.tell("Your orders were changed elsewhere. The map shows them as they are now.");
    }
    this.line.changed();
  }
}

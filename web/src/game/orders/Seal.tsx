import { useState } from "preact/hooks";
import { placeName, seatName } from "../../model/table";
import type { Order, Territory } from "../../model/wire";
import { armies } from "../../model/words";
import { Button, IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import type { Turn } from "../moves/move";
import { withColumn, withDeployment } from "./draft";
import type { Draft } from "./useDraft";

function describe({ table }: Turn, order: Order): string {
  if (order.type === "place") return `Deploy ${order.armies} on ${placeName(table, order.to)}`;
  const stance = order.for === undefined ? "" : `, for ${seatName(table, order.for)}`;
  return `${order.armies} from ${placeName(table, order.from)} to ${placeName(table, order.to)}${stance}`;
}

interface Props {
  turn: Turn;
  draft: Draft;
  undeployed: number;
  onEdit: (from: Territory, to: Territory) => void;
}

/** The buttons that list and seal the orders. Sealing with armies undeployed shows the list first, with a warning. */
export function Seal({ turn, draft, undeployed, onEdit }: Props) {
  const [listing, setListing] = useState(false);
  const { orders } = draft;
  const without = (order: Order) =>
    order.type === "place" ? withDeployment(turn, orders, order.to, 0) : withColumn(orders, order.from, order.to, 0);
  return (
    <>
      <IconButton icon="list" label="List the orders" hotkey="l" onClick={() => setListing(true)} />
      <Button
        kind={undeployed > 0 ? undefined : "primary"}
        icon="lock"
        hotkey="e"
        onClick={undeployed > 0 ? () => setListing(true) : draft.seal}
      >
        Seal orders
      </Button>
      {listing && (
        <Dialog title="Your orders" onClose={() => setListing(false)}>
          {orders.length === 0 && <p>None yet: all your armies hold their ground.</p>}
          <ul class="rows">
            {orders.map((order) => (
              <li key={describe(turn, order)}>
                <span class="name">{describe(turn, order)}</span>
                {order.type === "send" && (
                  <IconButton icon="sliders" label="Change this column" onClick={() => onEdit(order.from, order.to)} />
                )}
                <IconButton icon="close" label="Remove this order" onClick={() => draft.edit(without(order))} />
              </li>
            ))}
          </ul>
          {undeployed > 0 && <p class="warning">You have {armies(undeployed)} still to deploy. What is not deployed is lost.</p>}
          <footer>
            <Button kind="quiet" disabled={orders.length === 0} onClick={() => draft.edit([])}>
              Clear all
            </Button>
            <Button kind="primary" icon="lock" onClick={draft.seal}>
              {undeployed > 0 ? "Seal anyway" : "Seal"}
            </Button>
          </footer>
        </Dialog>
      )}
    </>
  );
}

import { myName } from "../memory";
import { Field } from "./Field";
import { useStored } from "./stored";

/** The player's name, which this browser remembers. */
export function NameField({ limit }: { limit: number }) {
  const name = useStored(myName);
  return (
    <Field label="Your name">
      <input
        value={name}
        maxLength={limit}
        autocomplete="nickname"
        placeholder="Optional"
        onInput={(e) => myName.set(e.currentTarget.value)}
      />
    </Field>
  );
}

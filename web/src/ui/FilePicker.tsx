import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

interface Props {
  multiple?: boolean;
  primary?: boolean;
  onPick: (files: File[]) => void;
  children: ComponentChildren;
}

export function FilePicker({ multiple, primary, onPick, children }: Props) {
  const picked = (input: HTMLInputElement) => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) onPick(files);
  };
  return (
    <label class={primary ? "button primary file" : "button file"}>
      <Icon name="upload" />
      <span>{children}</span>
      <input type="file" multiple={multiple} onChange={(e) => picked(e.currentTarget)} />
    </label>
  );
}

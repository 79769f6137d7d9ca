import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button";

/** Text to hand on, with a button that copies it. */
export function CopyField({ label, value, concealed }: { label: string; value: string; concealed?: boolean }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 2000) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
    } catch {
      // Pages served over plain HTTP have no clipboard object.
      setCopied(document.execCommand("copy"));
    }
  };
  return (
    <div class="copy-field">
      <input
        ref={field}
        class={concealed ? "concealed" : undefined}
        readOnly
        aria-label={label}
        value={value}
        onFocus={(e) => e.currentTarget.select()}
      />
      <Button icon={copied ? "check" : "copy"} onClick={copy}>
        {copied ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}

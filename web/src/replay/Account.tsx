import { capital } from "../model/words";

const STDERR = /^stderr: {0,3}/;

/** A fault's account: its reason, the bot's last words, and the last exchange with it. */
export function Account({ lines: [reason = "", ...evidence], lastWords = true }: { lines: string[]; lastWords?: boolean }) {
  const words = evidence.filter((line) => STDERR.test(line)).map((line) => line.replace(STDERR, ""));
  const exchange = evidence.filter((line) => !STDERR.test(line));
  return (
    <div class="stack account">
      <b>{capital(reason)}</b>
      {lastWords && words.length > 0 && <pre class="output">{words.join("\n")}</pre>}
      {exchange.length > 0 && (
        <details open={words.length === 0}>
          <summary>The last request and reply</summary>
          <pre class="output">{exchange.join("\n")}</pre>
        </details>
      )}
    </div>
  );
}

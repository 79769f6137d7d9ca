import type { ComponentChildren } from "preact";
import { capital } from "../model/words";
import { link } from "../router";
import { Button } from "./Button";

/** Stands in for a page that is loading, or that cannot be loaded. Its children are more ways out. */
export function Pending({ error, children }: { error?: Error; children?: ComponentChildren }) {
  if (!error) return <main class="centred loading" aria-busy="true" />;
  return (
    <main class="centred">
      <div class="panel notice" role="alert">
        <h1>That did not work</h1>
        <p>{capital(error.message)}</p>
        <div class="row">
          <a class="button primary" href={link()}>
            Go to the start
          </a>
          <Button onClick={() => location.reload()}>Try again</Button>
          {children}
        </div>
      </div>
    </main>
  );
}

// Builds the page into the Go package that embeds it. Equal sources give equal bytes.
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const outdir = "../internal/server/page/dist";
const bundled = ["preact", "uqr", "@fontsource-variable/inter", "@fontsource/fraunces"];

await rm(outdir, { recursive: true, force: true });
await cp("static", outdir, { recursive: true });
await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "worker/sw.ts", out: "sw" },
    { in: "src/styles/index.css", out: "app" },
  ],
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox121", "safari17.5"],
  loader: { ".woff2": "file" },
  assetNames: "[name]",
  logLevel: "warning",
});
const licences = await Promise.all(bundled.map(async (name) => `${name}\n\n${await readFile(`node_modules/${name}/LICENSE`)}`));
await writeFile(`${outdir}/licences.txt`, licences.join("\n\n").replaceAll("\r\n", "\n"));

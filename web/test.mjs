// Bundles each *.test.ts of src, and runs the bundles under Node's own test runner.
// Arguments choose files by part of their path: npm test -- camera
import { spawnSync } from "node:child_process";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

const wanted = process.argv.slice(2);
const files = (await readdir("src", { recursive: true }))
  .filter((file) => /\.test\.tsx?$/.test(file) && (wanted.length === 0 || wanted.some((part) => file.includes(part))))
  .sort();
if (files.length === 0) throw new Error(`no test file matches ${wanted.join(" or ")}`);

const outdir = await mkdtemp(join(tmpdir(), "sortie-page-tests-"));
try {
  await build({
    entryPoints: files.map((file) => join("src", file)),
    outdir,
    outbase: "src",
    outExtension: { ".js": ".mjs" },
    inject: ["src/testing/window.ts"],
    bundle: true,
    platform: "node",
    format: "esm",
    sourcemap: "inline",
    logLevel: "warning",
  });
  const bundles = files.map((file) => join(outdir, file.replace(/\.tsx?$/, ".mjs")));
  const options = ["--enable-source-maps", "--no-warnings", "--test", "--test-reporter=spec"];
  process.exitCode = spawnSync(process.execPath, [...options, ...bundles], { stdio: "inherit" }).status ?? 1;
} finally {
  await rm(outdir, { recursive: true });
}

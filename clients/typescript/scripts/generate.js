// Remakes src/gen from proto/ or, with --check, fails if that would change it.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";

const contents = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .sort()
    .map((name) => [name, readFileSync(join(folder, name), "utf8")]);

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

const fresh = mkdtempSync(join(tmpdir(), "deckfold-"));
const PATH = resolve("../../.venv/bin") + delimiter + process.env.PATH;
const buf = spawnSync("buf", ["generate", "--output", fresh], {
  stdio: "inherit",
  env: { ...process.env, PATH },
});
if (buf.status !== 0) {
  fail(
    buf.error ? "Cannot run buf. Put it on the PATH, or make the checkout's .venv." : "buf failed.",
  );
} else if (!process.argv.includes("--check")) {
  rmSync("src/gen", { recursive: true, force: true });
  cpSync(fresh, "src/gen", { recursive: true });
} else if (!isDeepStrictEqual(contents(fresh), contents("src/gen"))) {
  fail("src/gen does not match proto/. In clients/typescript, run: npm run generate");
}
rmSync(fresh, { recursive: true });

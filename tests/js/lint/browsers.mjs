/**
 * Fails if a file in the given folder uses what the oldest supported browsers lack. Where the page
 * works without the feature, say why in a comment that begins "Optional:", on the line above.
 */

import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { API } from "typescript/sync";
import { checkScript } from "./scripts.mjs";
import { checkStyles } from "./styles.mjs";

const folder = resolve(process.argv[2]);
const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => !name.startsWith("vendor/"))
  .map((name) => resolve(folder, name));
const scripts = files.filter((file) => file.endsWith(".js"));
const sheets = files.filter((file) => file.endsWith(".css"));

const typescript = new API();
const { options } = typescript.parseConfigFile(resolve("tsconfig.json"));
const program = typescript.createProgram(scripts, { ...options, types: [] });
const { checker } = program.getProject();

const findings = [
  ...scripts.flatMap((file) =>
    checkScript(/** @type {any} */ (program.getSourceFile(file)), checker),
  ),
  ...sheets.flatMap((file) => checkStyles(file, readFileSync(file, "utf8"))),
].filter(
  ({ file, line }) => !readFileSync(file, "utf8").split("\n")[line - 2]?.includes("Optional:"),
);
typescript.close();

for (const { file, line, message } of findings) {
  console.error(`${relative(".", file)}:${line}: ${message}`);
}
process.exitCode = findings.length ? 1 : 0;

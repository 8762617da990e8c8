// Builds the .tgz that Companion imports. It needs nothing else, so the import works offline.
// Usage: node build.mjs [FOLDER]

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { validateManifest } from "@companion-module/base/manifest";
import { build } from "esbuild";
import { create } from "tar";

const source = path.dirname(fileURLToPath(import.meta.url));
const readJson = (name) => JSON.parse(fs.readFileSync(path.join(source, name), "utf8"));
const { version } = readJson("package.json");
const manifest = { ...readJson("companion/manifest.json"), version };
validateManifest(manifest, false);

const folder = path.resolve(process.argv[2] ?? path.join(source, "../../dist"));
const file = path.join(folder, `${manifest.id}-companion-${version}.tgz`);
const work = fs.mkdtempSync(path.join(os.tmpdir(), "mmc-companion-"));
const contents = path.join(work, manifest.id);
try {
  await build({
    entryPoints: [path.join(source, "src/main.ts")],
    outfile: path.join(contents, "main.js"),
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node18",
  });
  fs.cpSync(path.join(source, "companion"), path.join(contents, "companion"), { recursive: true });
  fs.writeFileSync(path.join(contents, "companion/manifest.json"), JSON.stringify(manifest));
  fs.writeFileSync(path.join(contents, "package.json"), JSON.stringify({ name: manifest.id, version, type: "module" }));
  fs.mkdirSync(folder, { recursive: true });
  await create({ gzip: true, portable: true, cwd: work, file }, [manifest.id]);
} finally {
  fs.rmSync(work, { recursive: true });
}
console.log(`In Companion, choose Modules, then Import module package, and give it ${file}`);

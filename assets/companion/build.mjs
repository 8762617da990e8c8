// Builds the two files that Companion imports: the module, as a .tgz that needs no network, and its page.
// Usage: node build.mjs [FOLDER]

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { validateManifest } from "@companion-module/base/manifest";
import { build } from "esbuild";
import { create } from "tar";

const source = path.dirname(fileURLToPath(import.meta.url));
const readJson = (name) => JSON.parse(fs.readFileSync(path.join(source, name), "utf8"));
const { version } = readJson("package.json");
const manifest = { ...readJson("companion/manifest.json"), version };
validateManifest(manifest, false);

const folder = path.resolve(process.argv[2] ?? path.join(source, "../../dist"));
const stem = path.join(folder, `${manifest.id}-companion-${version}`);
const work = fs.mkdtempSync(path.join(os.tmpdir(), "mmc-companion-"));
const contents = path.join(work, manifest.id);

function bundle(entryPoint, outfile) {
  const entryPoints = [path.join(source, "src", entryPoint)];
  return build({ entryPoints, outfile, bundle: true, platform: "node", format: "esm", target: "node18" });
}

try {
  await bundle("main.ts", path.join(contents, "main.js"));
  fs.cpSync(path.join(source, "companion"), path.join(contents, "companion"), { recursive: true });
  fs.writeFileSync(path.join(contents, "companion/manifest.json"), JSON.stringify(manifest));
  fs.writeFileSync(path.join(contents, "package.json"), JSON.stringify({ name: manifest.id, version, type: "module" }));
  fs.mkdirSync(folder, { recursive: true });
  await create({ gzip: true, portable: true, cwd: work, file: `${stem}.tgz` }, [manifest.id]);

  const pageWriter = path.join(work, "page-file.mjs");
  await bundle("page-file.ts", pageWriter);
  const { pageFile } = await import(pathToFileURL(pageWriter));
  fs.writeFileSync(`${stem}.companionconfig`, JSON.stringify(pageFile(manifest.id, version)));
} finally {
  fs.rmSync(work, { recursive: true });
}
console.log(`In Companion, choose Modules, then Import module package, and give it ${stem}.tgz`);
console.log(`Then choose Import / Export, then Import configuration, and give it ${stem}.companionconfig`);

// Pyodide with this package in it, for a notebook's kernel or for tree.html.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const beside = (name) => new URL(name, import.meta.url).href;

async function fetched(name) {
  const response = await fetch(beside(name));
  if (!response.ok) throw new Error(`Cannot fetch ${response.url} (status ${response.status}).`);
  return response;
}

// `use` names the list, in packages.json, of what to unpack now. The rest is fetched on import.
export async function pythonFor(use, options = {}) {
  const { [use]: names, later, lockFileContents } = await (await fetched("packages.json")).json();
  // JupyterLite is told that its `packages` are loaded, so that it looks for none of them.
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({ ...options, packages: [], lockFileContents, createPyodideModule, convertNullToNone: true }),
    ...names.map(async (name) => (await fetched(name)).arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  const wheels = Object.entries(later).map(([module, name]) => [module, beside(name)]);
  pyodide.pyimport("gametree.browser.packages").fetch_on_import(pyodide.toPy(new Map(wheels)));
  return pyodide;
}

// JupyterLite calls this in place of Pyodide's own loader. It gives a Python that has the course.
import { repairDrive } from "./drive.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as loadPlainPyodide } from "./pyodide.js";
import { instance } from "./viz.js";

const beside = (name) => new URL(name, import.meta.url).href;

async function fetched(name) {
  const response = await fetch(beside(name));
  if (!response.ok) throw new Error(`Cannot fetch ${response.url} (status ${response.status}).`);
  return response;
}

// Python's None must reach a widget as null. Pyodide makes it undefined, which JSON leaves out.
function convertNoneToNull({ prototype }) {
  const { toJs } = prototype;
  prototype.toJs = function (...options) {
    return withNulls(toJs.apply(this, options));
  };
}

function withNulls(value) {
  if (Array.isArray(value) || value?.constructor === Object) {
    for (const key of Object.keys(value)) value[key] = withNulls(value[key]);
  }
  return value ?? null;
}

export async function loadPyodide(options) {
  const { first, later, lockFileContents } = await (await fetched("packages.json")).json();
  // JupyterLite is told that its `packages` are loaded, so that it looks for none of them.
  const [pyodide, graphviz, ...archives] = await Promise.all([
    loadPlainPyodide({ ...options, packages: [], lockFileContents, createPyodideModule, convertNullToNone: true }),
    instance(), // now, since Python could not wait for it in the middle of a cell
    ...first.map(async (name) => (await fetched(name)).arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });

  convertNoneToNull(pyodide.ffi.PyProxy);
  const put = repairDrive(pyodide.FS);
  const viz = (source, engine, format) => graphviz.render(source, { engine, format });
  pyodide.registerJsModule("gametree_site", { put, viz });
  const wheels = Object.entries(later).map(([module, name]) => [module, beside(name)]);
  pyodide.pyimport("gametree.browser.packages").fetch_on_import(pyodide.toPy(new Map(wheels)));
  return pyodide;
}

// JupyterLite calls this in place of Pyodide's own loader. It gives a Python that has the course.
import { repairDrive } from "./drive.js";
import { pythonFor } from "./python.js";
import { instance } from "./viz.js";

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
  // Graphviz is loaded now, since Python could not wait for it in the middle of a cell.
  const [pyodide, graphviz] = await Promise.all([pythonFor("kernel", options), instance()]);
  convertNoneToNull(pyodide.ffi.PyProxy);
  const put = repairDrive(pyodide.FS);
  const viz = (source, engine, format) => graphviz.render(source, { engine, format });
  pyodide.registerJsModule("gametree_site", { put, viz });
  return pyodide;
}

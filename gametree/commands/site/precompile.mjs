// Runs precompile.py in Pyodide, in the folder where npm put that: only its own Python can write its bytecode.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("node_modules/pyodide/pyodide.mjs"));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", ".");
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));

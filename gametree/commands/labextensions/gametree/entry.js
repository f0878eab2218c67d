// A prebuilt JupyterLab extension, written by hand so that there is nothing to build.
(() => {
  const here = document.currentScript.src;
  let shared;

  // One of JupyterLab's own packages.
  const borrow = async (name) => (await Object.values(shared[name])[0].get())();

  async function get() {
    const [lumino, notebooks, { IRenderMimeRegistry }, { attend }, { stillRenderer }] = await Promise.all([
      borrow("@lumino/widgets"),
      borrow("@jupyterlab/notebook"),
      borrow("@jupyterlab/rendermime"),
      import(new URL("reopen.js", here)),
      import(new URL("stills.js", here)),
    ]);
    const activate = (app, renderers) => {
      renderers.addFactory(stillRenderer(lumino));
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel, context) {
          context.ready.then(() => attend(app, panel, lumino, notebooks));
        },
      });
    };
    const plugin = { id: "gametree:reopen", autoStart: true, requires: [IRenderMimeRegistry], activate };
    return () => ({ __esModule: true, default: plugin });
  }

  (window._JUPYTERLAB ??= {}).gametree = { init: (scope) => void (shared = scope), get };
})();

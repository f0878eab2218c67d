// A prebuilt JupyterLab extension, written by hand so that there is nothing to build.
(() => {
  const here = document.currentScript.src;
  let shared;

  // One of JupyterLab's own packages.
  const borrow = async (name) => (await Object.values(shared[name])[0].get())();

  async function get() {
    const [lumino, notebooks, { attend }] = await Promise.all([
      borrow("@lumino/widgets"),
      borrow("@jupyterlab/notebook"),
      import(new URL("reopen.js", here)),
    ]);
    const activate = (app) =>
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel, context) {
          context.ready.then(() => attend(app, panel, lumino, notebooks));
        },
      });
    return () => ({ __esModule: true, default: { id: "gametree:reopen", autoStart: true, activate } });
  }

  (window._JUPYTERLAB ??= {}).gametree = { init: (scope) => void (shared = scope), get };
})();

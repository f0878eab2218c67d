// A prebuilt JupyterLab extension, written by hand so that there is nothing to build.
(() => {
  const here = document.currentScript.src;
  const load = (file) => import(new URL(file, here));
  let shared;

  // One of JupyterLab's own packages.
  const borrow = async (name) => (await Object.values(shared[name])[0].get())();

  async function get() {
    const [{ Widget }, { NotebookActions }, { Posters }, { StartBar }, { saveNewWidgets }] = await Promise.all([
      borrow("@lumino/widgets"),
      borrow("@jupyterlab/notebook"),
      load("posters.js"),
      load("start_bar.js"),
      load("saving.js"),
    ]);
    const activate = (app) =>
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel, context) {
          context.ready.then(() => {
            const posters = new Posters(panel);
            new StartBar(panel, posters, new Widget(), NotebookActions);
            saveNewWidgets(app, panel, posters, NotebookActions);
          });
        },
      });
    return () => ({ __esModule: true, default: { id: "gametree:reopen", autoStart: true, activate } });
  }

  (window._JUPYTERLAB ??= {}).gametree = { init: (scope) => void (shared = scope), get };
})();

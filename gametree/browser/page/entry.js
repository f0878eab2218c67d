// A JupyterLite extension: it gives each notebook a kernel that can keep files, and fits the page to a phone.
(() => {
  const PATIENCE = 20000;
  const PHONE = "(max-width: 640px), (max-height: 440px)"; // as in gametree.css
  const STYLE = `
    .gametree-own-tree { align-items: center; color: var(--jp-content-link-color); display: flex; margin-left: auto; padding: 0 10px; }
    @media ${PHONE} {
      .gametree-own-tree { margin: 0; order: -1; flex: none; }
      #jp-top-panel, #jp-main-statusbar { overflow: auto hidden; scrollbar-width: none; }
      #jp-MainLogo, .jp-Notebook :is(.jp-InputPrompt, .jp-OutputPrompt, .jp-Collapser, .jp-OutputArea-promptOverlay) { display: none; }
      .jp-Notebook :is(.jp-Cell, .jp-WindowedPanel-viewport) { --jp-cell-padding: 2px; --jp-notebook-padding: 0px; }
    }`;
  const treePage = new URL("../../tree.html", document.currentScript.src);
  let shared;

  // On a server that isolates its pages JupyterLite would use another way,
  // with which a notebook of many widgets never finishes starting.
  Object.defineProperty(window, "crossOriginIsolated", { value: false });

  // On a second visit JupyterLite would unregister every worker that it finds, though other tabs need them.
  if (navigator.serviceWorker) navigator.serviceWorker.getRegistrations = async () => [];

  // A kernel that starts before the worker is registered keeps no files. No notebook opens until this returns.
  async function awaitStorage(worker) {
    if (!navigator.serviceWorker) return;
    await Promise.race([worker.ready.catch(() => {}), new Promise((done) => setTimeout(done, PATIENCE))]);
  }

  // JupyterLite gives two notebooks of one name one session, and a lesson is named as its exercises are.
  // The path that a session starts with is unique, and JupyterLab gives it its true name afterwards.
  function keepSessionsApart({ serviceManager: { sessions } }) {
    const startNew = sessions.startNew.bind(sessions);
    sessions.startNew = (options, ...rest) => startNew({ ...options, name: options.path }, ...rest);
  }

  function layOut(app, Widget) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    const node = Object.assign(document.createElement("a"), { href: treePage, target: "_blank", textContent: "Your own tree" });
    app.shell.add(Object.assign(new Widget({ node }), { id: "gametree-own-tree" }), "top", { rank: 1000 });
    node.classList.add("gametree-own-tree");
    // A phone has room for a notebook or the file list. JupyterLite shows the list after its first notebook.
    const makeRoom = () => {
      if (!matchMedia(PHONE).matches) return;
      app.shell.collapseLeft();
      if (app.shell.isSideTabBarVisible("right")) app.shell.toggleSideTabBarVisibility("right");
    };
    app.shell.currentChanged.connect(makeRoom);
    app.commands.commandExecuted.connect(function once(commands, { id, result }) {
      if (id !== "docmanager:show-in-file-browser") return;
      commands.commandExecuted.disconnect(once);
      result.then(makeRoom, makeRoom);
    });
  }

  async function get() {
    const borrow = async (name) => (await Object.values(shared[name])[0].get())();
    const [{ IServiceWorkerManager }, { Widget }] = await Promise.all(["@jupyterlite/apputils", "@lumino/widgets"].map(borrow));
    const activate = (app, worker) => {
      keepSessionsApart(app);
      layOut(app, Widget);
      return awaitStorage(worker);
    };
    const plugin = { id: "gametree-site:page", autoStart: true, requires: [IServiceWorkerManager], activate };
    return () => ({ __esModule: true, default: plugin });
  }

  (window._JUPYTERLAB ??= {})["gametree-site"] = { init: (scope) => void (shared = scope), get };
})();

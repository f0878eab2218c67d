// A JupyterLite extension. Python reaches its files through a service worker, and this sees that it has one.
(() => {
  const PATIENCE = 20000;
  let shared;

  // On a server that isolates its pages JupyterLite would use another way,
  // with which a notebook of many widgets never finishes starting.
  Object.defineProperty(window, "crossOriginIsolated", { value: false });

  // On a second visit JupyterLite would unregister every worker that it finds, though other tabs need them.
  if (navigator.serviceWorker) navigator.serviceWorker.getRegistrations = async () => [];

  // A kernel that starts before the worker is registered keeps no files. No notebook opens until this returns.
  async function activate(app, worker) {
    if (!navigator.serviceWorker) return;
    await Promise.race([worker.ready.catch(() => {}), new Promise((done) => setTimeout(done, PATIENCE))]);
  }

  async function get() {
    const { IServiceWorkerManager } = (await Object.values(shared["@jupyterlite/apputils"])[0].get())();
    const plugin = { id: "gametree-site:storage", autoStart: true, requires: [IServiceWorkerManager], activate };
    return () => ({ __esModule: true, default: plugin });
  }

  (window._JUPYTERLAB ??= {})["gametree-site"] = { init: (scope) => void (shared = scope), get };
})();

// A reload finds the live widgets through the saved outputs. So when a cell has made a
// new one, the next autosave is brought forward.

const QUIET = 700; // ms after a cell has run, in case another follows

// Gives the function to call when a cell has run.
export function widgetSaver(app, panel, posters) {
  const { context } = panel;
  let timer;
  let saved = "";
  let latest = Promise.resolve(); // two saves at once would each take the other for another tab's

  async function save() {
    if (panel.isDisposed || !app.commands.isToggled("docmanager:toggle-autosave")) return;
    const running = posters.running.join();
    if (!running || running === saved || !context.contentsModel?.writable) return;
    // If another tab has saved it since, JupyterLab would ask which copy to lose.
    const onDisk = await app.serviceManager.contents.get(context.path, { content: false });
    if (panel.isDisposed || onDisk.last_modified !== context.contentsModel.last_modified) return;
    await context.save();
    saved = running;
  }

  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => (latest = latest.then(save, save)), QUIET);
  };
}

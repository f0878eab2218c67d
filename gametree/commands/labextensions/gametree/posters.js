// An output of ours holds a widget's view and its poster. JupyterLab prefers the view, though
// the widget be long gone. So the view is taken out whenever the kernel has no such widget.

const VIEW = "application/vnd.jupyter.widget-view+json";
const STOPPED = ["starting", "restarting", "autorestarting", "terminating", "dead"];
const LONGEST_FETCH = 20000; // ms

// Outputs saved by the first release have no mark. These calls gave posters with no picture.
const WORDS_ONLY = /\bgt\.(exercise|practice|game_sorter)\(|\.(check|solution)\(/;

function isOurs({ data, metadata }, source) {
  if (metadata.gametree) return true;
  const { version_minor } = data[VIEW] ?? {};
  return version_minor === 1 && Boolean(metadata["image/png"]?.digest || WORDS_ONLY.test(source));
}

const widgetOf = (output) => output.metadata.gametree?.widget;

// Until ipywidgets has these widgets from the kernel. A view that is shown sooner looks for its
// widget for 2 s, and fails for good if that comes just as it gives up.
async function fetched(kernel, ids) {
  const end = performance.now() + LONGEST_FETCH;
  while (kernel.handleComms && !ids.every((id) => kernel.hasComm(id)) && performance.now() < end) {
    await new Promise((done) => setTimeout(done, 50));
  }
}

export class Posters {
  constructor(panel) {
    this.panel = panel;
    this.onChange = () => {};
    this.round = 0;
    const session = panel.sessionContext;
    const handlers = [
      [session.kernelChanged, () => this.lost()],
      [session.statusChanged, (_, status) => STOPPED.includes(status) && this.lost()],
      [session.connectionStatusChanged, (_, status) => (status === "connected" ? this.ask() : this.lost())],
      // All that is heard of a restart that another tab asked for.
      [session.iopubMessage, (_, { header }) => header.msg_type === "shutdown_reply" && this.lost()],
      [panel.model.cells.changed, () => this.ask()], // a pasted cell brings its outputs
    ];
    // With the panel as their owner, they go when it is closed.
    for (const [signal, handler] of handlers) signal.connect(handler, panel);
    this.lost();
  }

  get codeCells() {
    return [...(this.panel.model?.cells ?? [])].filter((cell) => cell.type === "code");
  }

  get outputs() {
    return this.codeCells.flatMap(({ outputs, sharedModel }) =>
      Array.from({ length: outputs.length }, (_, index) => outputs.get(index)).filter((output) =>
        isOurs(output, sharedModel.getSource()),
      ),
    );
  }

  // The ids of the widgets that are running.
  get running() {
    return this.outputs.filter((output) => output.trusted && output.data[VIEW]).map(({ data }) => data[VIEW].model_id);
  }

  lost() {
    this.round++;
    this.show(this.outputs, {});
    this.onChange({ lost: true });
    this.ask();
  }

  // This runs no code: it is the question that ipywidgets itself asks.
  async ask() {
    const { outputs, round } = this;
    const kernel = this.panel.sessionContext.session?.kernel;
    if (!outputs.length || !kernel || kernel.isDisposed || kernel.status === "dead") return;
    // JupyterLite never answers it. A kernel answers in order, so a later answer means that none will come.
    const reply = await Promise.race([
      kernel.requestCommInfo({ target_name: "jupyter.widget" }),
      kernel.requestIsComplete({ code: "" }).then(() => null),
    ]).catch(() => null);
    if (!reply) return;
    const widgets = reply.content.comms ?? {};
    await fetched(kernel, outputs.map(widgetOf).filter((id) => id in widgets));
    if (round !== this.round) return;
    const still = new Set(this.outputs);
    this.show(outputs.filter((output) => still.has(output)), widgets);
    this.onChange({});
  }

  show(outputs, widgets) {
    const { model } = this.panel;
    const dirty = model?.dirty;
    for (const output of outputs) {
      const { [VIEW]: view, ...data } = output.data;
      const id = widgetOf(output);
      if (id in widgets === Boolean(view)) continue;
      if (id in widgets) data[VIEW] = { version_major: 2, version_minor: 1, model_id: id };
      output.setData({ data, metadata: { gametree: {}, ...output.metadata } });
    }
    if (model) model.dirty = dirty; // the reader has changed nothing
  }
}

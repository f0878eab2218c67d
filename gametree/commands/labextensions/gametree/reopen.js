// What the extension does for each notebook that is opened.
import { Posters } from "./posters.js";
import { widgetSaver } from "./saving.js";
import { StartBar } from "./start_bar.js";

export function attend(app, panel, { Widget }, { NotebookActions, runCell }) {
  // Not through NotebookActions, which scrolls to the active cell after every run.
  const run = (cell) =>
    runCell({
      cell,
      notebook: panel.model,
      notebookConfig: panel.content.notebookConfig,
      sessionContext: panel.sessionContext,
      onCellExecutionScheduled() {},
      onCellExecuted: cellHasRun,
    });
  const posters = new Posters(panel);
  const bar = new StartBar(panel, posters, new Widget(), run);
  const saveSoon = widgetSaver(app, panel, posters);

  function cellHasRun() {
    bar.cellHasRun();
    saveSoon();
  }

  NotebookActions.executed.connect((_, { notebook }) => notebook.model === panel.model && cellHasRun(), panel);
}

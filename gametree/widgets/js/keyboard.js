// Shares the keyboard between JupyterLab and the widget that was last clicked or tabbed to.

const SUPPRESS = "data-lm-suppress-shortcuts";
let inUse, marked;

export function isInUse(element) {
  return Boolean(inUse?.contains(element));
}

export function isTyping({ target }) {
  return target.matches("input[type=text], textarea, select");
}

// Saving, the file browser and so on. Shortcuts that edit text are left to the box in focus.
// Those that run the cell are held back too, since they would throw the widget away.
function isForJupyter({ key, ctrlKey, metaKey, altKey }) {
  return (ctrlKey || metaKey) && !altKey && /^[a-z]$/i.test(key) && !/[acvxyz]/i.test(key);
}

function notice({ target }) {
  inUse = target.closest?.(".gametree:not(.gametree *)");
  // A click on a picture or a margin must not leave the keyboard with the cell.
  if (inUse && !inUse.hasAttribute("tabindex")) inUse.tabIndex = -1;
}

function share(event) {
  const { target } = event;
  // The focus falls to the page when the button that had it is hidden or disabled.
  if (target === document.body) inUse?.focus({ preventScroll: true });
  if (!isInUse(target)) return;
  // JupyterLab takes a key as a command, unless the very element in focus says not to.
  marked?.removeAttribute(SUPPRESS);
  marked = target;
  target.toggleAttribute(SUPPRESS, !isForJupyter(event));
}

// VS Code takes as a command any key that reaches the window: A, B and X add and cut cells.
// It needs those with Ctrl or Cmd, even to copy and paste.
function withhold(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const isOurs = isInUse(target) || (inUse && target === document.body);
  if (isOurs && !(ctrlKey || metaKey || altKey) && !["Escape", "Insert"].includes(key)) event.stopPropagation();
}

function leave({ key, target }) {
  if (key === "Escape" && isInUse(target)) target.closest(".jp-Cell")?.focus();
}

addEventListener("pointerdown", notice, true);
addEventListener("focusin", notice, true);
addEventListener("keydown", share, true);
document.addEventListener("keydown", withhold);
addEventListener("keyup", leave, true);

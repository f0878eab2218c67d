// Making elements. Text always goes in as text, never as markup.

export function element(tag, attributes = {}, ...children) {
  const made = ["svg", "g"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

export function button(text, label, onclick) {
  return element("button", { type: "button", "aria-label": label, title: label, onclick }, text);
}

// The classes keep $...$ in a name from being typeset as maths.
export function claim(root) {
  root.classList.add("gametree", "tex2jax_ignore", "mathjax_ignore");
  return root;
}

export function toggleFullScreen(root) {
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen();
}

// Which nodes of a tree are in sight, and the tidy layout closed up around the folds.

export class Folding {
  constructor(scene, parts) {
    this.nodes = new Map();
    for (const [name, parent, left, right, lean] of scene.branches) {
      const [body, edge, label] = ["node", "edge", "label"].map((kind) => parts.get(`${kind}:${name}`));
      const node = { name, parent: this.nodes.get(parent), left, right, lean, children: [], body, edge, label };
      node.depth = node.parent ? node.parent.depth + 1 : 0;
      this.height = Math.max(this.height ?? 0, node.depth);
      node.parent?.children.push(node);
      this.nodes.set(name, node);
    }
    this.root = this.nodes.values().next().value;
    this.folded = new Set();
    this.unfolded = new Set(this.nodes.values());
  }

  path(name) {
    const path = [];
    for (let node = this.nodes.get(name); node; node = node.parent) path.push(node);
    return path;
  }

  toggle(name) {
    const node = this.nodes.get(name);
    if (node.children.length && !this.folded.delete(node)) this.folded.add(node);
  }

  foldFrom(depth) {
    this.folded = new Set([...this.nodes.values()].filter((node) => node.children.length && node.depth >= depth));
  }

  foldAllBut(name) {
    this.foldFrom(0);
    for (const node of [this.root, ...this.path(name)]) this.folded.delete(node);
  }

  // Returns whether anything had to open.
  reveal(name) {
    return this.path(name).slice(1).filter((node) => this.folded.delete(node)).length > 0;
  }

  // Moves the parts, and returns the right edge of what is left, and the top of its lowest level.
  arrange(margin) {
    const order = [this.root];
    const open = (node) => (this.folded.has(node) ? [] : node.children);
    for (const node of order) order.push(...open(node));
    for (const node of order.toReversed()) {
      let edge = 0;
      for (const child of open(node)) {
        child.offset = edge + child.reach[0];
        edge = child.offset + child.reach[1];
      }
      node.centre = edge && (node.children[0].offset + node.children.at(-1).offset) / 2;
      node.reach = [Math.max(node.left, node.centre), Math.max(node.right, edge - node.centre)];
    }
    this.unfolded = new Set(order);
    for (const node of order) {
      const { parent } = node;
      node.x = parent ? parent.x - parent.centre + node.offset : margin + node.reach[0];
      this.place(node);
    }
    return [this.root.x + this.root.reach[1], order.at(-1).body.y];
  }

  // Shows just the parts that are unfolded, and come within these distances of x, y.
  showWithin({ x, y }, across, down) {
    const near = (a, b, centre, reach) => Math.max(a, b) > centre - reach && Math.min(a, b) < centre + reach;
    const within = (one, other) => near(one.shownX, other.shownX, x, across) && near(one.y, other.y, y, down);
    for (const node of this.nodes.values()) {
      const { body, edge, label, parent } = node;
      const unfolded = this.unfolded.has(node);
      body.shown = unfolded && within(body, body);
      if (parent) edge.shown = label.shown = unfolded && within(body, parent.body);
    }
  }

  place(node) {
    const { body, edge, label } = node;
    const move = (part, x, more = "") => {
      part.shownX = x;
      part.group.setAttribute("transform", `translate(${x} ${part.y})${more}`);
    };
    move(body, node.x);
    body.group.classList.toggle("gt-folded", this.folded.has(node));
    if (!node.parent) return;
    // An edge keeps its drawing, and is sheared to reach its parent's new place.
    const reach = node.parent.x - node.x;
    const extra = reach - (node.parent.body.x - body.x);
    const rise = (label.y - body.y) / node.lean;
    move(edge, node.x, ` matrix(1 0 ${extra / rise} 1 0 0)`);
    edge.group.classList.toggle("gt-sheared", Math.abs(extra) > 1);
    move(label, node.x + node.lean * reach);
  }
}

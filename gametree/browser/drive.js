// Two repairs to JupyterLite's drive, through which Python reaches the browser's storage.

// Gives a function that replaces a file's text in one step.
export function repairDrive(FS) {
  const { mount } = FS;
  let api;
  FS.mount = (drive, ...rest) => {
    if (drive.API) {
      api = drive.API;
      askOnlyOnce(api);
      forgetDeletedFiles(FS, drive);
    }
    return mount(drive, ...rest);
  };
  return (path, text) => api.put(path, { format: "text", data: new TextEncoder().encode(text) });
}

// Each question is a slow trip to the page, and saving a file asks dozens about the same few paths.
// An answer is kept until its path is changed, or Python stops running.
function askOnlyOnce(api) {
  const ask = api.request.bind(api);
  const answers = new Map();
  api.request = (request) => {
    const { method, path, data } = request;
    if (["get", "readdir"].includes(method)) return ask(request);
    if (["getattr", "lookup"].includes(method)) {
      const key = `${path}/${method}`;
      if (!answers.size) queueMicrotask(() => answers.clear());
      if (!answers.has(key)) answers.set(key, ask(request));
      return { ...answers.get(key) };
    }
    for (const key of answers.keys()) {
      if ([path, data?.newPath].some((changed) => key.startsWith(`${changed}/`))) answers.delete(key);
    }
    return ask(request);
  };
}

// Python remembers every file that it has seen, and waits for ever if it asks about one that has gone.
function forgetDeletedFiles(FS, drive) {
  const remembered = FS.lookupNode;
  FS.lookupNode = (parent, name) => {
    const node = remembered(parent, name);
    if (parent.mount.type !== drive || drive.API.lookup(drive.realPath(node)).ok) return node;
    FS.hashRemoveNode(node);
    return FS.lookupNode(parent, name);
  };
}

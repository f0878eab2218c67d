// A stepper's place, kept through a reload of a page that has no kernel.

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // a sandboxed frame has none
  }
}

export const keepPlace = (key, place) => withStorage((storage) => storage.setItem(`gametree-${key}`, JSON.stringify(place)));
export const placeKept = (key) => withStorage((storage) => JSON.parse(storage.getItem(`gametree-${key}`)));

// The Python of tree.html. It is a worker, so that a big tree never freezes the page.
import { pythonFor } from "./python.js";

const loading = pythonFor("tree page").then((python) => python.pyimport("gametree.browser.tree_page.answer"));

onmessage = async ({ data: address }) => {
  try {
    postMessage({ address, ...JSON.parse((await loading).answer_to(address)) });
  } catch (error) {
    const cause = error.message.trim().split("\n").at(-1);
    postMessage({ address, refusal: `Python has failed: ${cause} Reload the page to try again.` });
  }
};

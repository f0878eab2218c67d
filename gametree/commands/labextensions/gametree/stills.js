// Shows a still picture in the colours of the theme. As an image it can run nothing, so it needs no trust.

const STILL = "application/vnd.gametree.svg+gzip";
const RANK = 40; // after a widget's view, and before HTML and PNG
const STYLE = `
  .gametree-still img { max-width: 100%; }
  [data-jp-theme-light="false"] .gametree-still img { content: var(--gt-in-the-dark); }`;

async function unzipped(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

export function stillRenderer({ Widget }) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));

  class Still extends Widget {
    async renderModel({ data }) {
      const src = `data:image/svg+xml,${encodeURIComponent(await unzipped(data[STILL]))}`;
      const image = Object.assign(new Image(), { src, alt: data["text/plain"] });
      image.style.setProperty("--gt-in-the-dark", `url("${src}#dark")`);
      this.addClass("gametree-still");
      this.node.replaceChildren(image);
    }
  }
  return { safe: true, mimeTypes: [STILL], defaultRank: RANK, createRenderer: () => new Still() };
}

// With ?cell=3, a page is only that cell, for a frame in someone's article. See embed.js.
(() => {
  const query = new URLSearchParams(location.search);
  if (!query.has("cell")) return;
  const root = document.documentElement;
  root.classList.add("pk-embedded");
  root.dataset.scheme = query.get("scheme") ?? "";
  const cells = [...document.querySelectorAll("#rendered_cells > div > *")];
  const own = cells.find((each) => each.getAttribute("data-cell") === query.get("cell"));
  for (const each of cells) if (each !== own) each.remove();
  if (!own) document.querySelector("#rendered_cells > div")?.append(`This page has no cell ${query.get("cell")}.`);
  const tell = () => parent.postMessage({ height: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
  new ResizeObserver(tell).observe(document.body);
})();

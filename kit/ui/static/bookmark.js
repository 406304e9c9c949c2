// Keeps a value in the tab, and hands it back to the new kernel after a reload. A fresh visit starts afresh.
const kit = (window.playkit ??= {});
const KEY = `playkit ${location.pathname}`;

function marks() {
  if (kit.marks) return kit.marks;
  const fresh = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (fresh) sessionStorage.removeItem(KEY);
  return (kit.marks = JSON.parse(sessionStorage.getItem(KEY) ?? "{}"));
}

export default {
  render({ model, el }) {
    // In JupyterLab the kernel outlives a reload, and running a cell again should ask again.
    if (!document.body.dataset.voila && !document.body.dataset.published) return;
    const name = model.get("name");
    let before;
    try {
      before = marks()[name];
    } catch {
      return; // The browser refuses storage.
    }
    model.on("change:kept", () => {
      marks()[name] = model.get("kept");
      sessionStorage.setItem(KEY, JSON.stringify(marks()));
      if (before !== undefined && model.get("in_view")) el.closest(".pk")?.scrollIntoView();
    });
    model.send({ kept: before });
  },
};

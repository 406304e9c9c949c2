// Keeps the address on what the page shows, and remembers the seat that this browser took.
export default {
  initialize({ model }) {
    // JupyterLab's address is its own.
    if (!document.body.dataset.voila && !document.body.dataset.published) return;
    const slot = () => `playkit seat ${model.get("table")}`;
    function update() {
      const query = model.get("query");
      if (query !== null) history.replaceState(history.state, "", query ? `?${query}` : location.pathname);
      try {
        if (model.get("seat_token")) localStorage.setItem(slot(), model.get("seat_token"));
        else if (model.get("table")) model.set("remembered", localStorage.getItem(slot()) ?? "");
      } catch {
        // Storage is switched off: the address alone keeps the seat.
      }
      model.save_changes();
    }
    const entitle = () => model.get("title") && (document.title = model.get("title"));
    model.on("change:title", entitle);
    entitle();
    const reload = () => model.get("reload") && location.reload();
    model.on("change:reload", reload);
    reload();
    async function keepStorage() {
      if (!model.get("keep_storage")) return;
      const tell = (kept) => (model.set("storage_may_go", !kept), model.save_changes());
      try {
        // Firefox asks its user, who may never answer.
        tell(await Promise.race([navigator.storage.persist(), new Promise((done) => setTimeout(done, 10000, false))]));
      } catch {
        tell(false);
      }
    }
    model.on("change:keep_storage", keepStorage);
    setTimeout(keepStorage);
    model.on("change:query", update);
    model.on("change:seat_token", update);
    setTimeout(update);
  },
  render() {},
};

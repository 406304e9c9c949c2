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
    model.on("change:query", update);
    model.on("change:seat_token", update);
    setTimeout(update);
  },
  render() {},
};

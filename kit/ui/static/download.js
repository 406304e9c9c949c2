// A button that asks Python for a file and hands it to the browser.
const PATIENCE = 30000;

export default {
  render({ model, el }) {
    const button = el.appendChild(document.createElement("button"));
    button.type = "button";
    button.className = `pk-button ${model.get("tone") && `pk-${model.get("tone")}`}`;
    const relabel = () => (button.textContent = model.get("description"));
    // Every view of this widget hears the answer, and only the one that asked may act on it.
    let asked = null;
    let askedAt = 0;
    let pieces = [];

    button.onclick = (event) => {
      if (event.detail > 1 || (asked !== null && Date.now() - askedAt < PATIENCE)) return;
      asked = String(Math.random());
      askedAt = Date.now();
      pieces = [];
      button.setAttribute("aria-busy", "true");
      model.send({ ask: asked });
    };

    model.on("msg:custom", ({ ask, name, type, done }, buffers) => {
      if (ask !== asked) return;
      pieces.push(new Blob(buffers));
      if (done !== undefined) {
        askedAt = Date.now();
        button.textContent = `${model.get("description")}: ${Math.floor(done * 100)}%`;
        return model.send({ ask });
      }
      relabel();
      asked = null;
      button.removeAttribute("aria-busy");
      if (!name) return;
      const link = document.body.appendChild(document.createElement("a"));
      link.href = URL.createObjectURL(new Blob(pieces.splice(0), { type }));
      link.download = name;
      link.click();
      link.remove();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    });
    model.on("change:description", relabel);
    relabel();
  },
};

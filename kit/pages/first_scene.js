// Remembers on the device that a game's first scene has been played or turned down, and offers it until then.
export default {
  /** @param {{ model: any, el: HTMLElement }} view */
  render({ model, el }) {
    const key = `playkit scene ${model.get("game")}`;
    let known = false;
    try {
      known = localStorage.getItem(key) !== null;
    } catch {
      // Storage is switched off: it is offered each time.
    }
    /** @param {string} textContent @param {string} tone @param {string} answer */
    const button = (textContent, tone, answer) =>
      Object.assign(document.createElement("button"), { type: "button", textContent, className: `pk-button ${tone}`, onclick: () => model.send(answer) });

    function show() {
      el.replaceChildren();
      if (model.get("done")) {
        try {
          localStorage.setItem(key, "done");
        } catch {
          // As above.
        }
      } else if (model.get("offer") && !known) {
        const words = Object.assign(document.createElement("p"), { textContent: model.get("offer") });
        el.append(words, button("Show me", "", "yes"), button("No thanks", "pk-quiet", "no"));
      }
    }
    model.on("change", show);
    show();
    if (known) model.send("known");
  },
};

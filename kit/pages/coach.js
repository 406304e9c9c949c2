// Points at the control that a scene's coach names, and hides the ones that its step does not need.
const CONTROLS = "button, a.pk-button, .pk-field, .pk-stepper, .pk-fold, summary";

/** What a player would call it. @param {Element} control */
function nameOf(control) {
  const label = control.matches(".pk-field, .pk-stepper") ? control.querySelector(".widget-label") : control;
  const picture = label?.querySelector("[aria-hidden=true]")?.textContent ?? "";
  return (control.getAttribute("aria-label") ?? label?.textContent?.replace(picture, "") ?? "").replace(/\s+/g, " ").trim();
}

export default {
  /** @param {{ model: any, el: HTMLElement }} view */
  render({ model, el }) {
    const stop = new AbortController();
    /** @type {Element | undefined} */
    let pointed;

    /** @param {Element} panel */
    function mark(panel) {
      const { tap, shown = [] } = model.get("step");
      const all = [...panel.querySelectorAll(CONTROLS)].filter((each) => !each.closest(".pk-hidden, .pk-log"));
      const named = (/** @type {string} */ name) => all.filter((each) => nameOf(each).startsWith(name));
      const choices = tap ? named(tap) : [];
      const target = choices.find((each) => nameOf(each) === tap) ?? choices.find((each) => each.matches("button")) ?? choices[0];
      const needed = new Set([target, ...shown.flatMap(named)]);
      for (const each of panel.querySelectorAll(CONTROLS)) {
        for (const [name, on] of Object.entries({ "data-needed": needed.has(each), "data-pointed": each === target })) {
          if (each.hasAttribute(name) !== on) each.toggleAttribute(name, on);
        }
      }
      if (target && target !== pointed) setTimeout(() => target.scrollIntoView({ block: "nearest" }), 100);
      pointed = target;
    }

    (function attach() {
      const panel = el.closest(".pk-coaching")?.querySelector(".pk-card");
      if (!panel) return stop.signal.aborted || setTimeout(attach, 10);
      const watching = new MutationObserver(() => mark(panel));
      watching.observe(panel, { subtree: true, childList: true, characterData: true, attributes: true });
      stop.signal.addEventListener("abort", () => watching.disconnect());
      model.on("change:step", () => mark(panel));
      mark(panel);
      // Not the second half of a double tap, which the panel drops. After the panel has sent its own message.
      addEventListener("click", (event) => {
        const { at } = model.get("step");
        const hit = pointed?.contains(/** @type {Node} */ (event.target)) && !panel.hasAttribute("aria-disabled");
        if (hit) setTimeout(() => model.send({ at }), 30);
      }, { capture: true, signal: stop.signal });
    })();
    return () => stop.abort();
  },
};

// What a page needs once: a heartbeat to its kernel, and the labels that ipywidgets leaves off its controls.
const kit = (window.playkit ??= {});
const BEAT = 2000;
const SILENCE = 3000;

function mark(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

function label() {
  const each = (selector, act) => document.querySelectorAll(`.pk ${selector}`).forEach(act);
  each(".widget-toggle-button", (button) => mark(button, "aria-pressed", button.classList.contains("mod-active")));
  each(".pk-disclose", (button) => mark(button, "aria-expanded", button.classList.contains("pk-open")));
  each(".pk-step", (button) => mark(button, "aria-label", button.title));
  each(".widget-toggle-buttons", (group) => {
    mark(group, "role", "group");
    mark(group, "aria-label", group.querySelector("label")?.textContent.trim() || "Sections");
  });
  each(".widget-slider", (slider) => {
    const name = slider.querySelector("label")?.textContent.trim() ?? "";
    slider.querySelectorAll(".noUi-handle").forEach((handle) => {
      const [least, most, now] = ["min", "max", "now"].map((part) => Number(handle.getAttribute(`aria-value${part}`)));
      mark(handle, "aria-label", name);
      slider.style.setProperty("--pk-filled", `${(100 * (now - least)) / (most - least || 1)}%`);
    });
    slider.parentElement.querySelectorAll(":scope > .pk-number input").forEach((typed) => {
      mark(typed, "inputmode", "numeric");
      mark(typed, "aria-label", `${name}, typed`);
    });
  });
  each(".pk-keypad input", (input) => mark(input, "inputmode", "decimal"));
  // A keypad with only digits would have no minus.
  each(":not(.pk-stepper) > .pk-number input", (input) => mark(input, "type", "number"));
  each(".pk-number input", (input) => {
    const wrong = input.parentElement.classList.contains("pk-wrong");
    mark(input, "aria-invalid", wrong);
    mark(input.closest(".pk-stepper") ?? input.parentElement, "data-refusal", wrong ? input.title : "");
  });
}

function keepLabelled() {
  let due = false;
  // A stepper's number is short, and is typed over rather than edited.
  if (!kit.labeller) addEventListener("focusin", ({ target }) => target.matches?.(".pk-stepper input") && target.select());
  kit.labeller ??= new MutationObserver(() => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      label();
    });
  });
  kit.labeller.observe(document.body, { subtree: true, childList: true, attributeFilter: ["class", "title", "aria-valuenow", "aria-valuemax"] });
}

// A modal dialog makes the rest of the page inert, so nothing can be tapped while the kernel is away.
function curtain() {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "pk pk-card pk-lost";
  dialog.setAttribute("role", "alertdialog");
  dialog.setAttribute("aria-label", "Connection lost");
  dialog.innerHTML = `<h2>Connection lost</h2>
    <p>Moves on a saved table are safe. ${kit.comeBack ? "This page will come back by itself." : ""}</p>
    <button type="button" class="pk-button">Reload now</button>`;
  dialog.querySelector("button").onclick = () => location.reload();
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  return dialog;
}

function heartbeat(model) {
  const dialog = curtain();
  const working = Object.assign(document.createElement("div"), { className: "pk pk-busy", hidden: true });
  working.innerHTML = `<p class="pk-note" role="status">Still working… <button type="button" class="pk-button pk-quiet">Reload</button></p>`;
  document.body.appendChild(working).querySelector("button").onclick = () => location.reload();
  let asked = null;
  let sent = 0;
  let offset = null;
  // The kernel's clock as the page knows it. A tap carries this, so that the kernel can tell a late one.
  kit.kernelTime = () => (offset === null ? null : Date.now() / 1000 + offset);
  kit.heard = () => (asked &&= Date.now());
  model.on("msg:custom", ({ time }) => {
    // Timed from the question, so that a page which was slow to read the answer does not make its taps look late.
    offset = time - sent / 1000;
    asked = null;
    judge();
  });

  function judge() {
    const silent = asked === null ? 0 : Date.now() - asked;
    const quiet = kit.closed || silent > SILENCE;
    if (quiet || silent > SILENCE / 3) kit.comeBack?.(silent);
    else kit.line = null;
    const { status, connectionStatus } = model.widget_manager.kernel ?? {};
    const line = kit.comeBack ? kit.line : status === "busy" && connectionStatus === "connected" ? "busy" : "lost";
    const lost = kit.closed || (quiet && line === "lost");
    working.hidden = !quiet || lost || line !== "busy";
    if (lost && !dialog.open) dialog.showModal();
    if (!lost && dialog.open) dialog.close();
  }

  function beat() {
    if (asked !== null || kit.closed) return;
    asked = sent = Date.now();
    try {
      model.send({});
    } catch {
      // Voila has closed the line, as it does when the page is leaving. If the page stays, the silence is noticed.
    }
  }

  kit.judge = judge;
  setInterval(beat, BEAT);
  setInterval(judge, 1000);
  document.addEventListener("visibilitychange", beat);
  beat();
}

// A notebook that is saved with its widgets' state would hold all that each of them shows.
function keepSecretsUnsaved(manager) {
  const told = (saved) => {
    const hide = (id) => {
      const { children = [], _dom_classes = [] } = saved.state[id]?.state ?? {};
      if (_dom_classes.includes("pk-common")) return;
      delete saved.state[id];
      children.forEach((child) => hide(child.replace("IPY_MODEL_", "")));
    };
    Object.keys(saved.state).filter((id) => saved.state[id].state._dom_classes?.includes("pk-private")).forEach(hide);
    for (const { state } of Object.values(saved.state)) {
      if (Array.isArray(state.children)) state.children = state.children.filter((child) => saved.state[String(child).replace("IPY_MODEL_", "")]);
    }
    return saved;
  };
  for (const name of ["get_state", "get_state_sync"]) {
    const plain = manager[name]?.bind(manager);
    if (plain) manager[name] = (...given) => ((saved) => (saved.then ? saved.then(told) : told(saved)))(plain(...given));
  }
}

export default {
  initialize({ model }) {
    keepLabelled();
    keepSecretsUnsaved(model.widget_manager);
    // In JupyterLab a busy kernel is ordinary, and the status bar tells of a dead one.
    if (document.body.dataset.voila) heartbeat(model);
  },
  render() {},
};

// Stands at a component's door: stamps each tap with what was on screen, drops the second half of a
// double tap, keeps keyboard focus in play, and shows a notice beside what was tapped.
const DOUBLE_TAP = 400;
const visible = (element) => element?.isConnected && element.getClientRects().length > 0;

function watch(model, el, root, signal) {
  const mine = (event) => event.target.closest?.(".pk") === root;
  const on = (type, act) => root.addEventListener(type, (event) => mine(event) && act(event), { capture: true, signal });
  const notice = document.createElement("p");
  let tapped = null;
  let fold = null;
  let byKeyboard = false;
  let diceBefore = null;

  // ipywidgets holds back a control's newest value while its last is on the way. A tap must not overtake it.
  let controls = [];
  const listControls = async () => (controls = await Promise.all(Object.values(model.widget_manager._models)));
  function sendHeldValues() {
    for (const control of controls.filter((it) => it?._msg_buffer)) {
      control.rememberLastUpdateFor(control.send_sync_message(control._msg_buffer, control._msg_buffer_callbacks));
      control._msg_buffer = null;
    }
  }

  function stamp(target, isMove) {
    sendHeldValues();
    if (!notice.contains(target)) [tapped, fold] = [target, target.closest(".pk-fold")];
    if (notice.isConnected && model.get("notice").yes && !target.matches(".pk-notice .pk-danger")) model.send({ no: model.get("notice").number });
    notice.remove();
    model.send({ seen: model.get("seen"), time: window.playkit?.kernelTime?.() ?? null });
    if (!isMove) return;
    diceBefore = new Set(root.querySelectorAll(".pk-tumble"));
    // By the second tap the same spot may be the next player's button.
    root.setAttribute("aria-disabled", "true");
    setTimeout(() => root.removeAttribute("aria-disabled"), DOUBLE_TAP);
  }

  on("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return (byKeyboard = false);
    if (root.hasAttribute("aria-disabled")) return event.stopImmediatePropagation();
    byKeyboard = event.detail === 0;
    stamp(button, button.matches(".pk-move"));
    // A step is an arrow key on its slider, which answers at once. Only text that is no number needs the kernel.
    const stepper = button.closest(".pk-stepper");
    const handle = stepper && !stepper.querySelector(".pk-wrong") && stepper.querySelector(".noUi-handle");
    if (!handle) return;
    event.stopImmediatePropagation();
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: button === stepper.firstElementChild ? "ArrowLeft" : "ArrowRight" }));
  });
  for (const type of ["pointerdown", "focusin"]) on(type, () => listControls().catch(() => {}));
  on("pk-drop", (event) => stamp(event.target, false));
  on("input", (event) => (tapped = event.target));
  on("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.repeat) return event.preventDefault();
    const form = event.target.matches("input") && event.target.closest(".pk-form");
    if (!form) return;
    const buttons = [...form.querySelectorAll("button.widget-button:not(.pk-step)")].filter(visible);
    event.preventDefault();
    event.target.blur();
    event.target.focus();
    (buttons.find((button) => button.matches(".pk-primary")) ?? buttons[0])?.click();
  });

  function refocus() {
    const active = document.activeElement;
    if (!byKeyboard || (active !== document.body && active !== root && visible(active))) return;
    // Never Undo, which a second Enter would press. With no move to make, focus waits on the card.
    const find = (selector) => [...root.querySelectorAll(`${selector}:not(.pk-refused, .pk-log *)`)].find(visible);
    (find(".pk-primary") ?? find(".pk-move") ?? root).focus({ preventScroll: active === root });
  }

  // On a phone, the dice that a tap rolled may land below the screen.
  function showRoll() {
    const die = diceBefore && [...root.querySelectorAll(".pk-tumble")].find((it) => visible(it) && !diceBefore.has(it));
    diceBefore = null;
    if (die) (die.closest(".pk-tray") ?? die).scrollIntoView({ block: "nearest" });
  }

  // For a notice whose control has gone: beside the fold that held it, or else at the end.
  const placeElsewhere = () => (visible(fold) && root.contains(fold) ? fold.after(notice) : el.append(notice));

  function showNotice() {
    const { text, tone, yes, number } = model.get("notice");
    notice.remove();
    if (!text) return;
    notice.className = `pk-notice pk-${tone}`;
    notice.setAttribute("role", "alert");
    notice.textContent = text;
    if (yes) {
      const answers = notice.appendChild(Object.assign(document.createElement("span"), { className: "pk-chips" }));
      const answer = (textContent, className, onclick) =>
        answers.append(Object.assign(document.createElement("button"), { type: "button", textContent, className, onclick }));
      answer("Cancel", "pk-button", () => notice.remove());
      answer(yes, "pk-button pk-danger pk-move", () => model.send({ yes: number }));
    }
    const row = visible(tapped) && (tapped.closest(".pk-row, .pk-stepper, .pk-board") ?? tapped.closest(".jupyter-widgets"));
    if (row && row !== root && root.contains(row)) row.after(notice);
    else placeElsewhere();
    if (tapped) notice.scrollIntoView({ block: "nearest" });
    if (yes && byKeyboard) notice.querySelector("button").focus();
  }

  // The move may hide the very row that its notice was put beside.
  new MutationObserver(() => notice.isConnected && !visible(notice) && visible(root) && (placeElsewhere(), notice.scrollIntoView({ block: "nearest" }))).observe(root, { subtree: true, attributeFilter: ["class"] });
  root.setAttribute("role", "group");
  root.tabIndex = -1;
  on("keyup", () => setTimeout(refocus, 250));
  model.on("change:seen", () => setTimeout(() => (showRoll(), refocus()), 50));
  model.on("change:notice", showNotice);
  showNotice();
}

export default {
  render({ model, el }) {
    const stop = new AbortController();
    // A view is rendered before it is put in its box.
    (function attach() {
      const root = el.closest(".pk");
      if (root) watch(model, el, root, stop.signal);
      else if (!stop.signal.aborted) setTimeout(attach, 10);
    })();
    return () => stop.abort();
  },
};

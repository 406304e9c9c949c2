// Keeps a value in the tab, and hands it back to the new kernel after a reload. A fresh visit starts afresh.
// A lasting one is a learner's work, and stays on the device until they start again.
const kit = (window.playkit ??= {});
// Each cell that is set in an article is a page of its own.
const cell = new URLSearchParams(location.search).get("cell")?.replace(/^/, " ") ?? "";
const KEY = `playkit ${location.pathname}${cell}`;
// A web host may give one page under several addresses.
const WORK = `playkit work ${location.pathname.replace(/(?:(\/)index)?\.html$/, "$1")}${cell}`;
const fresh = performance.getEntriesByType("navigation")[0]?.type === "navigate";

function marks() {
  if (kit.marks) return kit.marks;
  if (fresh) sessionStorage.removeItem(KEY);
  return (kit.marks = JSON.parse(sessionStorage.getItem(KEY) ?? "{}"));
}

/** Reloads if another tab has changed the work, which this one would otherwise write over. */
function isBehind() {
  const behind = localStorage.getItem(WORK) !== kit.savedWork;
  if (behind) location.reload();
  return behind;
}

/** @returns {Record<string, unknown>} */
function work() {
  if (kit.work) return kit.work;
  kit.savedWork = localStorage.getItem(WORK);
  kit.work = JSON.parse(kit.savedWork ?? "{}");
  for (const type of ["focus", "pageshow", "visibilitychange"]) addEventListener(type, () => document.hidden || isBehind());
  if (hasWork()) offerToStartAgain("prepend", "Earlier work on this lesson is kept on this device. Not yours?");
  tellOfWork();
  return kit.work;
}

const hasWork = () => Object.values(kit.work).some((kept) => kept !== "");

function tellOfWork() {
  if (hasWork()) kit.lastOffer ??= offerToStartAgain("append", "Your work stays on this device. Is someone else next?");
}

function saveWork() {
  if (isBehind()) return;
  tellOfWork();
  try {
    localStorage.setItem(WORK, JSON.stringify(kit.work));
    kit.savedWork = localStorage.getItem(WORK);
  } catch {
    kit.noRoom ??= card("prepend", "This device has no room to keep your work: download it before you leave the page.");
    kit.lastOffer?.remove();
  }
}

/** @param {"prepend" | "append"} end @param {string} text */
function card(end, text) {
  const box = Object.assign(document.createElement("div"), { className: "pk pk-card" });
  box.style.cssText = "display: flex; flex-flow: row wrap; align-items: center; gap: 8px 12px; margin-block: 12px";
  box.appendChild(Object.assign(document.createElement("p"), { textContent: text })).setAttribute("role", "status");
  document.querySelector("#rendered_cells > div")?.[end](box);
  return box;
}

/** @param {"prepend" | "append"} end @param {string} text */
function offerToStartAgain(end, text) {
  const box = card(end, text);
  /** @param {string} words @param {Record<string, () => void>} choices */
  const ask = (words, choices) => {
    const buttons = Object.entries(choices).map(([textContent, act]) =>
      // A double tap must not answer the question that its first half asked.
      Object.assign(document.createElement("button"), { className: "pk-button", textContent, onclick: (event) => event.detail > 1 || act() }),
    );
    box.replaceChildren(Object.assign(box.firstElementChild, { textContent: words }), ...buttons);
    return buttons;
  };
  const offer = () => ask(text, { "Start the lesson again": () => check().at(-1).focus() });
  const check = () =>
    ask("This clears the name, guesses, rolls and answers of this lesson from this device.", {
      "Yes, clear the work": () => {
        localStorage.removeItem(WORK);
        sessionStorage.removeItem(KEY);
        history.scrollRestoration = "manual";
        scrollTo(0, 0);
        location.reload();
      },
      "Keep it": () => offer()[0].focus(),
    });
  offer();
  return box;
}

export default {
  render({ model, el }) {
    // In JupyterLab the kernel outlives a reload, and running a cell again should ask again.
    if (!document.body.dataset.voila && !document.body.dataset.published) return;
    function start() {
      const [name, lasting] = [model.get("name"), model.get("lasting")];
      const all = lasting ? work : marks;
      let before;
      try {
        before = all()[name];
      } catch {
        return; // The browser refuses storage.
      }
      model.on("change:kept", () => {
        all()[name] = model.get("kept");
        if (lasting) saveWork();
        else sessionStorage.setItem(KEY, JSON.stringify(marks()));
        // A new visit stays at the top, where the next pupil is asked whose work this is.
        if (before !== undefined && model.get("in_view") && !fresh) el.closest(".pk")?.scrollIntoView();
      });
      model.send({ kept: before });
    }
    // A component names its bookmark after making it, and a published page can draw it before it hears the name.
    if (model.get("name")) start();
    else model.on("change:name", start);
  },
};

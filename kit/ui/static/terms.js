// A game's terms explain themselves when tapped. They are marked with highlights, which leave the page's elements alone.
const NOT_TEXT = "button, a, input, select, textarea, summary, .pk-term-note, .pk-unseen";
const marks = "Highlight" in window ? (CSS.highlights.get("pk-term") ?? new Highlight()) : null;
if (marks) CSS.highlights.set("pk-term", marks);

/** @param {Element} root @param {Record<string, string>} terms */
function* termsIn(root, terms) {
  const meanings = new Map(Object.entries(terms).map(([term, meaning]) => [term.toLowerCase(), { term, meaning }]));
  for (const [name, known] of meanings) if (/[^aeiou]y$/.test(name)) meanings.set(`${name.slice(0, -1)}ies`, known);
  const names = [...meanings.keys()].sort((a, b) => b.length - a.length).map((name) => name.replace(/[^\p{L}\d ]/gu, "."));
  const pattern = new RegExp(`\\b(${names.join("|")})(?:s|es|d|ed|ing)?\\b`, "giu");
  const walk = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (names.length && walk.nextNode()) {
    const text = /** @type {Text} */ (walk.currentNode);
    for (const found of text.data.matchAll(pattern)) {
      const known = meanings.get(found[1].toLowerCase());
      if (!known || text.parentElement?.closest(NOT_TEXT)) continue;
      const range = new Range();
      range.setStart(text, found.index);
      range.setEnd(text, found.index + found[0].length);
      yield { range, ...known };
    }
  }
}

/** @param {Range} a @param {Range} b */
const isSame = (a, b) => a.startContainer === b.startContainer && a.startOffset === b.startOffset && a.endOffset === b.endOffset;

/** @param {Element} root @param {any} model @param {AbortSignal} signal */
function watch(root, model, signal) {
  const note = Object.assign(document.createElement("p"), { className: "pk-term-note", role: "status" });
  /** @type {Range[]} */
  let own = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function underline() {
    const found = signal.aborted ? [] : [...termsIn(root, model.get("terms"))];
    // A mark that is still right is kept, since a new one would have the page painted again.
    const wanted = found
      .filter(({ range }) => !range.startContainer.parentElement?.closest(".pk-log, h2"))
      .map(({ range }) => own.find((it) => isSame(it, range)) ?? range);
    for (const range of own) if (!wanted.includes(range)) marks?.delete(range);
    for (const range of wanted) if (!own.includes(range)) marks?.add(range);
    own = wanted;
  }
  // Once the page is at rest, so that no move waits for it.
  const later = () => (clearTimeout(timer), (timer = setTimeout(underline, 300)));
  const changes = new MutationObserver(later);
  if (marks) changes.observe(root, { subtree: true, childList: true, characterData: true });
  signal.addEventListener("abort", () => (changes.disconnect(), underline()));
  later();

  addEventListener("click", (event) => {
    note.remove();
    const target = /** @type {Element} */ (event.target);
    if (!root.contains(target) || target.closest(NOT_TEXT)) return;
    for (const { range, term, meaning } of termsIn(target, model.get("terms"))) {
      const near = (/** @type {DOMRect} */ box) =>
        Math.abs(event.clientX - box.x - box.width / 2) < box.width / 2 + 8 && Math.abs(event.clientY - box.y - box.height / 2) < box.height / 2 + 12;
      const box = [...range.getClientRects()].find(near);
      if (!box) continue;
      event.preventDefault();
      note.replaceChildren(Object.assign(document.createElement("b"), { textContent: `${term}. ` }), meaning);
      root.append(note);
      const [card, below] = [root.getBoundingClientRect(), box.bottom + note.offsetHeight + 12 < innerHeight];
      note.style.top = `${(below ? box.bottom + 6 : box.top - note.offsetHeight - 6) - card.top}px`;
      note.style.left = `${Math.max(4, Math.min(box.left - card.left, card.width - note.offsetWidth - 8))}px`;
      return;
    }
  }, { signal });
}

export default {
  /** @param {{ model: any, el: HTMLElement }} view */
  render({ model, el }) {
    const stop = new AbortController();
    (function attach() {
      const root = el.closest(".pk");
      if (root) watch(root, model, stop.signal);
      else if (!stop.signal.aborted) setTimeout(attach, 10);
    })();
    return () => stop.abort();
  },
};

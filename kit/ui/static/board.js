// Shows the HTML that Python drew. It patches the page in place, so that focus survives and pieces can slide.
const SLIDE = { duration: 380, easing: "cubic-bezier(.2,.8,.2,1)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const identity = (node) => `${node.nodeName}|${node.dataset?.key ?? ""}|${node.dataset?.pick ?? node.dataset?.edit ?? ""}`;

function patch(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.isEqualNode(fresh) && !node.dataset.edit && !node.querySelector("[data-edit]")) return;
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const entered = fresh.value;
  patchChildren(node, fresh);
  // The field in hand may be keystrokes ahead of Python.
  if (node.dataset?.edit && node !== document.activeElement) node.value = entered;
}

function patchChildren(parent, fresh) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(identity(node))) spare.set(identity(node), []);
    spare.get(identity(node)).push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = spare.get(identity(node))?.shift();
    if (kept) patch(kept, node);
    return kept ?? node;
  });
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
  wanted.forEach((node, at) => parent.childNodes[at] === node || parent.insertBefore(node, parent.childNodes[at] ?? null));
}

function places(el) {
  const origin = el.getBoundingClientRect();
  const scale = origin.width / el.offsetWidth || 1;
  return new Map(
    [...el.querySelectorAll("[data-key]")].map((piece) => {
      const box = piece.getBoundingClientRect();
      return [piece.dataset.key, { piece, x: (box.x + box.width / 2 - origin.x) / scale, y: (box.y + box.height / 2 - origin.y) / scale }];
    }),
  );
}

function bring(el, tries = 20) {
  if (el.offsetParent) el.scrollIntoView({ block: "nearest" });
  else if (tries) requestAnimationFrame(() => bring(el, tries - 1));
}

function draw(el, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const before = !calm.matches && html.includes("data-key") && el.offsetParent && places(el);
  const focused = el.contains(document.activeElement) && document.activeElement.dataset.pick;
  const brought = el.querySelector("[data-bring]");
  patchChildren(el, fresh.content);
  if (!brought && el.querySelector("[data-bring]")) bring(el);
  if (focused && !el.contains(document.activeElement)) el.querySelector(`[data-pick="${CSS.escape(focused)}"]`)?.focus();
  if (!before) return;
  for (const [key, { piece, x, y }] of places(el)) {
    const from = before.get(key) ?? before.get(piece.dataset.from);
    if (from && Math.hypot(from.x - x, from.y - y) > 24) {
      piece.animate({ translate: [`${from.x - x}px ${from.y - y}px`, "0 0"] }, SLIDE);
    }
  }
}

// Pointer events, because HTML's own drag and drop does not work by touch.
function drag(el, start, dropped) {
  const piece = start.target.closest("[data-drag]");
  if (!piece || start.button) return;
  const allowed = piece.dataset.targets && JSON.parse(piece.dataset.targets);
  const targets = [...el.querySelectorAll("[data-drop]")].filter((it) => !allowed || allowed.includes(it.dataset.drop));
  const under = (event) => document.elementsFromPoint(event.clientX, event.clientY).find((it) => it !== piece && targets.includes(it));
  const done = new AbortController();
  const on = (type, act) => window.addEventListener(type, act, { signal: done.signal });
  let moving = false;

  function end() {
    done.abort();
    piece.style.translate = "";
    piece.classList.remove("pk-dragging");
    targets.forEach((target) => target.classList.remove("pk-target", "pk-over"));
  }

  on("pointermove", (event) => {
    const [x, y] = [event.pageX - start.pageX, event.pageY - start.pageY];
    moving ||= Math.hypot(x, y) > 8;
    if (!moving) return;
    piece.classList.add("pk-dragging");
    piece.style.translate = `${x}px ${y}px`;
    const over = under(event);
    for (const target of targets) {
      target.classList.add("pk-target");
      target.classList.toggle("pk-over", target === over);
    }
  });
  on("pointercancel", end);
  on("pointerup", (event) => {
    const target = moving && under(event);
    end();
    if (!moving) return;
    const swallow = (click) => click.stopPropagation();
    window.addEventListener("click", swallow, true);
    setTimeout(() => window.removeEventListener("click", swallow, true));
    if (!target) return;
    el.dispatchEvent(new Event("pk-drop", { bubbles: true }));
    dropped(piece.dataset.drag, target.dataset.drop);
  });
}

export default {
  render({ model, el }) {
    const board = el.appendChild(document.createElement("div"));
    board.className = "pk-drawing";
    el.classList.add("pk-board");
    const redraw = () => draw(board, model.get("html"));
    model.on("change:html", redraw);
    redraw();
    board.addEventListener("click", (event) => {
      const piece = event.target.closest("[data-pick]");
      if (piece) model.send({ pick: piece.dataset.pick });
    });
    board.addEventListener("input", ({ target }) => "edit" in target.dataset && model.send({ edit: target.dataset.edit, text: target.value }));
    board.addEventListener("pointerdown", (event) => drag(board, event, (from, to) => model.send({ drag: from, drop: to })));
  },
};

// Copy link, and the opening of one. The address ends #for=<component>&tab=<tab>&at=<values>.
const UNCLAIMED_MS = 8000;
const given = new URLSearchParams(location.hash.slice(1));
/** Shared by every component of the page. @type {{ claimed?: boolean, watched?: boolean }} */
const link = (/** @type {any} */ (window).playkit.link ??= {});

/** @param {any} model */
function open(model) {
  if (!link.watched) {
    link.watched = true;
    addEventListener("hashchange", () => location.hash.includes("&at=") && location.reload());
    if (given.has("at")) {
      const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("button.pk-tab:not([aria-current])")]);
      tabs.find((each) => each.dataset.pick === `tab ${given.get("tab")}`)?.click();
      setTimeout(() => link.claimed || model.send({ open: "" }), UNCLAIMED_MS);
    }
  }
  if (link.claimed || given.get("for") !== model.get("name")) return false;
  link.claimed = true;
  model.send({ open: given.get("at") ?? "" });
  return true;
}

export default {
  /** @param {{ model: any, el: HTMLElement }} view */
  render({ model, el }) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "pk-button pk-quiet", textContent: "Copy link" });
    const field = Object.assign(document.createElement("input"), { readOnly: true, ariaLabel: "The link" });
    const said = Object.assign(document.createElement("span"), { className: "pk-muted", role: "status" });
    el.append(button, said);
    button.onclick = () => model.send("copy");
    model.on("msg:custom", async (/** @type {string} */ at) => {
      const tab = el.closest(".pk-page-frame")?.querySelector("button.pk-tab[aria-current]")?.textContent;
      const values = new URLSearchParams({ for: model.get("name"), ...(tab && { tab }), at });
      // Never the query, which may hold a token.
      field.value = `${location.origin}${location.pathname}#${values}`;
      el.append(field);
      field.select();
      // There is no clipboard object over plain HTTP, and a browser may refuse either way.
      const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
      said.textContent = copied || document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.";
    });
    // Once the page's tabs are there.
    setTimeout(() => open(model) && el.closest(".pk")?.scrollIntoView({ block: "nearest" }), 100);
  },
};

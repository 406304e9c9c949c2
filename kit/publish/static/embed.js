// Puts one cell of a published page where its script tag stands: <script async src="…/embed.js?page=post&cell=3">.
(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const own = new URL(script.src);
  const address = new URL(`${encodeURIComponent(own.searchParams.get("page") ?? "index")}.html`, own);
  address.searchParams.set("cell", own.searchParams.get("cell") ?? "1");

  const frame = document.createElement("iframe");
  frame.title = script.dataset.title ?? "An interactive example";
  frame.allow = "clipboard-write";
  frame.style.cssText = "display: block; width: 100%; height: 320px; border: 0; background: none";
  script.after(frame);

  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow && Number.isFinite(data?.height)) frame.style.height = `${data.height}px`;
  });
  const near = new IntersectionObserver((seen) => {
    if (!seen.some((each) => each.isIntersecting)) return;
    near.disconnect();
    // It has no background, so its ink follows the article's, whatever the reader's system prefers.
    const ink = getComputedStyle(frame).color.match(/[\d.]+/g) ?? [];
    const scheme = ink.slice(0, 3).reduce((sum, part) => sum + Number(part), 0) > 384 ? "dark" : "light";
    address.searchParams.set("scheme", (frame.style.colorScheme = scheme));
    frame.src = address.href;
  }, { rootMargin: "400px" });
  near.observe(frame);
})();

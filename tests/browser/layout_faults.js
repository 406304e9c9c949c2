() => {
  const faults = [];
  const width = document.documentElement.clientWidth;
  const name = (el) => `${el.tagName}.${el.className} "${el.textContent.trim().slice(0, 30)}"`;
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  for (const el of document.querySelectorAll(".pk *")) {
    // A slider's rail is drawn by moving a wide box, and a chart lays itself out.
    if (!el.checkVisibility() || el.closest("svg, .pk-plot *, .pk-unseen, .noUi-connects") || el.matches(".noUi-origin")) continue;
    const box = el.getBoundingClientRect();
    if (!box.width) continue;
    if (!el.closest(".pk-scroll *") && (box.right > width + 1 || box.left < -1)) faults.push(`off screen: ${name(el)}`);
    const shortened = getComputedStyle(el).textOverflow === "ellipsis" || getComputedStyle(el).clipPath !== "none";
    const clips = getComputedStyle(el).overflowX !== "visible" && !el.matches("input, select, textarea, .pk-bar, .pk-scroll");
    if (clips && !shortened && el.scrollWidth > el.clientWidth + 1) faults.push(`clipped: ${name(el)}`);
    const target = el.matches("button, select, input, summary, a.pk-button, [role=slider]");
    if (target && getComputedStyle(el).pointerEvents !== "none" && Math.min(box.width, box.height) < 43.5) faults.push(`small target: ${name(el)}`);
  }
  return faults;
}

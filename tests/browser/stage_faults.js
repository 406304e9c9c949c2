/** What a room could not read on a stage. */
export default () => {
  const [SMALLEST, LEAST_FILLED] = [22, 0.7];
  const faults = [];
  const stage = /** @type {Element} */ (document.querySelector(".pk-stage"));
  const { width, height } = stage.getBoundingClientRect();
  if (width < innerWidth || height < innerHeight) faults.push("it does not fill the screen");
  scrollTo(0, 500);
  if (scrollY) faults.push("the page scrolls");
  const scene = /** @type {Element} */ (stage.querySelector(".pk-scene"));
  if (scene.children[0].getBoundingClientRect().height < LEAST_FILLED * scene.clientHeight) faults.push("it is half empty");
  const texts = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [it, text] = [/** @type {HTMLElement} */ (texts.currentNode.parentElement), texts.currentNode.nodeValue?.trim()];
    const box = /** @type {HTMLElement | null} */ (it.closest(".pk-fit"));
    // A die's and a card's small print is for phones.
    if (!text || !box || !it.checkVisibility() || it.closest(".pk-unseen, [role=img]:not(.pk-plot)")) continue;
    const [own, room, inside] = [it, box, box.children[0]].map((each) => each.getBoundingClientRect());
    const size = (parseFloat(getComputedStyle(it).fontSize) * inside.width) / /** @type {HTMLElement} */ (box.children[0]).offsetWidth;
    if (size < SMALLEST) faults.push(`${Math.round(size)} px: ${text}`);
    if (own.bottom > room.bottom + 1 || own.right > room.right + 1) faults.push(`cut off: ${text}`);
  }
  return faults;
};

// Scales what each .pk-fit box on a stage holds, to be as large as it can without scrolling.
const STEPS = 7;
const [LEAST, MOST] = [0.25, 4];

/** @param {HTMLElement} box */
function fit(box) {
  const inside = /** @type {HTMLElement | undefined} */ ([...box.children].find((each) => !each.matches(".pk-hidden")));
  const { clientWidth: width, clientHeight: height } = box;
  if (!inside || !width || !height) return;
  // Text wraps as the width changes, so the scale is found by trying it.
  const narrowest = parseFloat(getComputedStyle(box).getPropertyValue("--pk-narrowest")) || 0;
  /** @param {number} scale */
  const fits = (scale) => {
    inside.style.setProperty("width", `${width / scale}px`, "important");
    return inside.offsetHeight * scale <= height && inside.scrollWidth <= inside.clientWidth + 1;
  };
  let [small, large] = [LEAST, Math.max(LEAST, Math.min(MOST, width / narrowest))];
  if (fits(large)) small = large;
  for (let step = 0; step < STEPS && small < large; step++) {
    const between = Math.sqrt(small * large);
    if (fits(between)) small = between;
    else large = between;
  }
  fits(small);
  inside.style.transform = `translateY(${Math.max(0, height - inside.offsetHeight * small) / 2}px) scale(${small})`;
}

export default {
  /** @param {{ el: HTMLElement }} view */
  render({ el }) {
    let due = false;
    const boxes = () => /** @type {HTMLElement[]} */ ([...(el.closest(".pk")?.querySelectorAll(".pk-fit") ?? [])]);
    function soon() {
      if (due) return;
      due = true;
      requestAnimationFrame(() => {
        due = false;
        boxes().forEach(fit);
      });
    }
    const [sized, drawn] = [new ResizeObserver(soon), new MutationObserver((all) => all.some(isOutsideCharts) && soon())];
    // A chart redraws whenever it is resized, and keeps its height.
    /** @param {MutationRecord} change */
    const isOutsideCharts = ({ target }) => !target.parentElement?.closest(".pk-chart");
    // A view is rendered before it is put in its box.
    let timer = setTimeout(function attach() {
      const stage = el.closest(".pk");
      if (!stage) return void (timer = setTimeout(attach, 10));
      sized.observe(stage);
      drawn.observe(stage, { subtree: true, childList: true, characterData: true, attributeFilter: ["class"] });
    });
    return () => {
      clearTimeout(timer);
      sized.disconnect();
      drawn.disconnect();
    };
  },
};

/** What breaks the one-screen rule. @param {Element[]} choices */
export default (choices) => {
  scrollTo(0, 0);
  /** @param {string} selector */
  const showing = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  /** @param {Element} it */
  const name = (it) => `${it.tagName}.${it.className} "${it.textContent?.trim().slice(0, 30)}"`;
  const main = showing(".pk-primary:not(.pk-refused, .pk-fold *, .pk-roller.pk-open > .pk-buttons > *)");
  const faults = main.length > 1 ? [`several main buttons: ${main.map(name)}`] : [];
  if (showing(".pk-top")[0].getBoundingClientRect().height > 66) faults.push("more than one row of navigation");
  const moment = showing(".pk-top-bar .pk-moment")[0]?.getBoundingClientRect();
  for (const it of [...choices, ...main, ...showing(":is(.pk-bar, .pk-legend):not(.pk-fold *)")]) {
    const { top, bottom, left, width } = it.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) faults.push(`out of view, ending at ${Math.round(bottom)}: ${name(it)}`);
    else if (moment && top < moment.bottom - 1 && !it.closest(".pk-head, .pk-top")) faults.push(`under the moment: ${name(it)}`);
    else {
      const over = [top + 3, bottom - 3].map((y) => document.elementFromPoint(left + width / 2, y));
      if (over.some((each) => !it.contains(each) && !each?.contains(it))) faults.push(`covered: ${name(it)}`);
    }
  }
  return faults;
};

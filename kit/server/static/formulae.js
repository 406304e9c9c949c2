// ipywidgets and Voila hand MathJax each element that may hold TeX. This stands in for it, and asks Python for MathML.
(() => {
  const TEX = /\$[^$]+\$|\\\(|\\\[|\\begin\{/;
  // A player's "$5 or $6" on one of the kit's controls is text.
  const LEFT_ALONE = "pre, code, script, style, textarea, math, button, .pk-field, .pk-stepper, .pk-board, .pk-text";

  /** @param {Element} element */
  async function typeset(element) {
    const walk = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walk.nextNode()) {
      const text = /** @type {Text} */ (walk.currentNode);
      if (TEX.test(text.data) && !text.parentElement?.closest(LEFT_ALONE)) found.push(text);
    }
    if (!found.length) return;
    const set = await window.playkit.typeset(found.map((text) => text.data));
    found.forEach((text, at) => text.replaceWith(document.createRange().createContextualFragment(set[at])));
  }

  const nothing = () => {};
  /** @param {unknown[]} task */
  const Queue = (task) => task[2] instanceof Element && typeset(task[2]).catch(nothing);
  Object.assign(window, { MathJax: { Hub: { Queue, Config: nothing, Configured: nothing, Register: { StartupHook: nothing } } } });
})();

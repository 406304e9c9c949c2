// A page that has not drawn, or has drawn an error for a widget, loads itself again, and says why if that fails.
(() => {
  const kit = window.playkit;
  const QUIET_TRIES = 2;
  const MOST_TRIES = 7;
  const STALL = 20000;
  const SETTLED = 10000;
  // The count is kept in the history entry, which outlasts a reload even where storage is refused.
  const tries = Number(history.state?.tries ?? 0);
  let failed = false;
  let stirred = Date.now();

  // The widget manager gives a kernel four seconds to send its widgets, however busy the computer is.
  const plainTimeout = window.setTimeout;
  /** @type {any} */ (window).setTimeout = (/** @type {TimerHandler} */ act, delay = 0, /** @type {any[]} */ ...given) =>
    plainTimeout(act, delay === 4000 && String(act).includes("Control comm") ? delay * 2 ** (tries + 1) : delay, ...given);

  // A cell looks for its widget for two seconds, and not once more at the end. If the widgets all came in that last
  // moment, as they do on a busy page, it would give up. It asks again if it is told that they are still to come.
  /** @param {any} manager */
  function letCellsAskAgain(manager) {
    let until = 0;
    function get() {
      if (!manager._restoredStatus) return false;
      if (Date.now() > (until ||= Date.now() + SETTLED)) return true;
      setTimeout(() => manager._restored.emit());
      return false;
    }
    Object.defineProperty(manager, "restoredStatus", { get });
  }
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(value) {
      Object.defineProperty(window, "jupyterapp", { value });
      if (value.widgetManager) letCellsAskAgain(value.widgetManager);
    },
  });

  /** @param {number} count */
  const note = (count) => history.replaceState({ tries: count }, "");
  const isDrawn = () => !document.getElementById("pk-loading");

  /** A reload while the server is away would land on the browser's own error page, which never comes back. */
  async function reloadOnceServed() {
    try {
      const answer = await fetch(`${kit.base}/playkit/kit.css`, { cache: "no-store", signal: AbortSignal.timeout(10000) });
      if (!answer.headers.has("X-Playkit")) throw new Error("A proxy answered, and the kit did not.");
      location.reload();
    } catch {
      explain("The kit cannot be reached: check the Wi-Fi, and that it is still running. This page keeps trying.");
      setTimeout(reloadOnceServed, 2000);
    }
  }

  /** @param {string} text */
  function explain(text) {
    const box = document.getElementById("pk-trouble");
    if (!box?.firstElementChild) return;
    box.hidden = false;
    box.firstElementChild.textContent = text;
  }

  kit.retry = (reason) => {
    if (failed || document.documentElement.matches(".pk-too-old")) return;
    failed = true;
    // Whatever has been drawn may look whole, but a tap on it would be lost.
    document.documentElement.classList.add("pk-failed");
    if (tries >= MOST_TRIES) {
      document.documentElement.classList.add("pk-given-up");
      note(QUIET_TRIES);
      return explain(`${reason} Moves on a saved table are safe.`);
    }
    if (tries >= QUIET_TRIES) explain(`${reason} Trying again…`);
    note(tries + 1);
    // Spread out, so that a table of phones does not come back all at once to a busy laptop.
    setTimeout(reloadOnceServed, 500 * 2 ** tries * (1 + Math.random()));
  };

  addEventListener(
    "error",
    ({ target }) => {
      const address = target instanceof HTMLScriptElement ? target.src : target instanceof HTMLLinkElement && target.href;
      // A chart does without plotly.js: it shows its table, and asks again later.
      if (address && !address.endsWith("/plotly.js")) kit.retry(`Part of the page did not arrive (${address.split("/").pop()}).`);
    },
    true,
  );
  new PerformanceObserver(() => {
    stirred = Date.now();
  }).observe({ type: "resource" });

  let drawnAt = 0;
  setInterval(() => {
    const outputs = document.querySelectorAll("#rendered_cells .jupyter-widgets:not(.pk, .pk *)");
    const inPlace = [...outputs].some((it) => !it.firstElementChild && it.textContent?.startsWith("Error displaying widget"));
    if (inPlace || document.querySelector(".jupyter-widgets-error-widget")) {
      kit.retry("Part of the page could not be drawn.");
    } else if (isDrawn()) {
      drawnAt ||= Date.now();
      if (!failed && history.state?.tries && Date.now() - drawnAt > SETTLED) note(0);
    } else if (document.readyState === "loading") {
      // The server is still running the notebook, and gives up by itself.
      if (Date.now() - stirred > 6 * STALL) kit.retry("The kit did not answer.");
    } else if (!document.getElementById("rendered_cells")) {
      kit.retry("The page arrived cut short.");
    } else if (Date.now() - stirred > STALL * (1 + tries)) {
      kit.retry("The page took too long to start: the computer that runs the kit may be too busy.");
    }
  }, 500);
  document.addEventListener("DOMContentLoaded", () => {
    stirred = Date.now();
  });
})();

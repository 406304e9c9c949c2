// Runs before Voila: notices at once when the kernel's line drops, and brings the page back.
(() => {
  const { base } = document.currentScript.dataset;
  const kit = (window.playkit = { base, plotlyAt: `${base}/playkit/plotly.js` });
  const kernel = JSON.parse(document.getElementById("jupyter-config-data").textContent).kernelId;
  const GIVE_UP = 20000;

  // The host's address is often on a projector, and a cookie now holds its secret.
  if (document.currentScript.dataset.host) {
    const address = new URL(location);
    address.searchParams.delete("token");
    history.replaceState(history.state, "", address);
  }

  kit.chartIsComing = () => {
    const loads = (kit.plotly ??= {});
    loads.small ??= new Promise((resolve, onerror) => {
      const src = `${base}/playkit/small/plotly.js`;
      document.head.append(Object.assign(document.createElement("script"), { src, fetchPriority: "low", onerror, onload: () => resolve(window.Plotly) }));
    });
    loads.small.catch(() => (loads.small = null));
  };

  kit.typeset = async (texts) => (await fetch(`${base}/playkit/typeset`, { method: "POST", body: JSON.stringify(texts) })).json();

  // A widget's module, from one of the kit's scripts by name, or from a script that came with the widget.
  kit.widget = async (script, id) => {
    const load = (name) => import(`${location.origin}${base}/playkit/static/${name}`).then(
      (it) => it.default,
      () => kit.retry(`Part of the page did not arrive (${name}).`),
    );
    const [mended, own] = await Promise.all([load("mended.js"), typeof script === "string" ? load(script) : script]);
    return mended && own ? mended(own, id) : { render() {} };
  };

  let asking = false;
  let leaving = false;
  let [sent, received] = [0, 0];
  kit.comeBack = async (silent) => {
    if (asking || leaving) return;
    asking = true;
    try {
      const had = sent;
      const answer = await fetch(`${base}/api/kernels/${kernel}`, { signal: AbortSignal.timeout(2000) });
      // A proxy or a tunnel answers for itself while the kit is away.
      if (!answer.headers.has("X-Playkit")) throw new Error("That was not the kit.");
      // If every message has got through both ways, the line is sound and the kernel is only busy.
      const [up, down] = (answer.ok && (await answer.json()).line) || [-1, 0];
      kit.line = up >= had && received >= down ? "busy" : "lost";
      if (kit.closed || !answer.ok || (kit.line === "lost" && silent > GIVE_UP)) {
        leaving = true;
        location.reload();
      }
    } catch {
      kit.line = "lost"; // Still away: the next beat asks again.
    } finally {
      kit.judge?.();
      asking = false;
    }
  };

  function lost() {
    if (kit.closed || leaving) return;
    kit.closed = true;
    if (kit.judge) kit.judge();
    else kit.retry("The line to the kit dropped while the page was loading.");
  }

  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener("close", lost);
      this.addEventListener("message", () => (received++, kit.heard?.()));
    }

    send(message) {
      if (kit.closed) return;
      super.send(message);
      sent++;
    }
  };
  addEventListener("beforeunload", () => (leaving = true));
  // Coming back by the Back button, the page is whole but its kernel has gone.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  new MutationObserver((_, watching) => {
    const drawn = ":is(.pk-drawing > *, .pk-chart, .jp-RenderedHTMLCommon, .jupyter-widgets:not(.pk, .pk *))";
    if (!document.querySelector(`#rendered_cells ${drawn}, #rendered_cells[data-still]`)) return;
    document.getElementById("pk-loading").remove();
    watching.disconnect();
  }).observe(document.documentElement, { childList: true, subtree: true });
})();

// Hands a figure to Plotly.react. plotly.js is fetched once for the page, and only when a chart is in view.
const kit = (window.playkit ??= {});
const NEAREST = 10;

function run(url) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url, onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
}

function overComm(model, size) {
  return new Promise((resolve) => {
    model.on("msg:custom", async (answer, [packed]) => {
      if (answer.size !== size) return;
      const text = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
      resolve(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
    });
    model.send({ size });
  });
}

// The kit's own charts need only a small cut of plotly.js.
function plotly(model, data) {
  const loads = (kit.plotly ??= {});
  const size = loads.whole || data.some(({ type = "scatter" }) => !["scatter", "bar", "heatmap"].includes(type)) ? "whole" : "small";
  const address = size === "small" ? kit.plotlyAt?.replace(/plotly\.js$/, "small/$&") : kit.plotlyAt;
  loads[size] ??= Promise.resolve(address ?? overComm(model, size)).then(run);
  return loads[size].catch(() => (loads[size] = null));
}

function themed(el, given) {
  const style = getComputedStyle(el);
  // The plot's own CSS names these three colours, so that the browser resolves them for the present theme.
  const { color: ink, borderTopColor: line, outlineColor: card } = style;
  const size = 0.8 * parseFloat(style.fontSize);
  // A figure from plotly itself carries a template, and may have labels of any size.
  const familiar = !given.template;
  const room = (own, ticks) => size * (ticks + (own?.title?.text ? 1.9 : 0));
  const axis = (own = {}) => ({
    // Numbers fit the set margins. Measuring them would draw the chart twice whenever an axis changed.
    automargin: own.type === "category" || !familiar, fixedrange: true, gridcolor: line, linecolor: line, zeroline: false, ...own,
    title: { standoff: 6, ...own.title },
  });
  return {
    barcornerradius: 3, bargap: 0.14, height: 260, ...given,
    // The title is the caption above, where it can wrap.
    title: undefined, template: undefined, width: el.clientWidth,
    font: { family: style.fontFamily, size, color: ink },
    paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)",
    margin: { l: room(given.yaxis, 3.6), r: size, t: size, b: room(given.xaxis, 1.9) },
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
    hoverlabel: { bgcolor: card, bordercolor: line, font: { color: ink } },
    xaxis: axis({ showgrid: false, ...given.xaxis }), yaxis: axis(given.yaxis),
  };
}

const plain = (text) => String(text ?? "").replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

// Plotly sizes a heat map's labels by their length, entities and all. In ">99.9%" the sign cannot make a tag.
function unpadded(trace) {
  const short = (label) => (/^&[lg]t;[\d.]+%$/.test(label) ? plain(label) : label);
  if (trace.type !== "heatmap" || !Array.isArray(trace.text?.[0])) return trace;
  return { ...trace, text: trace.text.map((row) => row.map(short)) };
}

function rowsOf(data, layout) {
  const title = (axis) => layout[axis]?.title?.text || "Value";
  const [first] = data;
  if (first?.type === "heatmap") {
    return [[`${title("yaxis")} by ${title("xaxis")}`, ...first.x], ...first.y.map((y, at) => [y, ...(first.text ?? first.z)[at]])];
  }
  const series = data.filter((trace) => Array.isArray(trace.x) && Array.isArray(trace.y));
  const columns = series.map((trace) => new Map(trace.x.map((x, at) => [x, (trace.customdata ?? trace.y)[at]])));
  const xs = [...new Set(series.flatMap((trace) => trace.x))];
  if (xs.every((x) => typeof x === "number")) xs.sort((a, b) => a - b);
  return [
    [title("xaxis"), ...series.map((trace) => trace.name || title("yaxis"))],
    ...xs.map((x) => [x, ...columns.map((column) => column.get(x) ?? "–")]),
  ];
}

function tabulate(table, rows) {
  table.replaceChildren();
  rows.forEach((cells, at) => {
    const row = table.insertRow();
    cells.forEach((text, column) => {
      const cell = row.appendChild(document.createElement(at && column ? "td" : "th"));
      cell.textContent = plain(text);
      if (cell.tagName === "TH") cell.scope = at ? "row" : "col";
    });
  });
}

export default {
  themed,
  render({ model, el }) {
    el.innerHTML = `<p class="pk-label"></p><div class="pk-plot" role="img"></div>
      <details><summary class="pk-link">Show as a table</summary>
      <div class="pk-scroll" tabindex="0" role="group"><table class="pk-grid"></table></div></details>`;
    const [caption, plot, details] = el.children;
    let busy = false;
    let stale = false;
    let inView = false;
    let given, traces, drawnBy;

    // A figure that was sent ahead outranks Python's newest, which may be for where a slider was a moment ago.
    let sliders = [];
    function wanted() {
      const { places, halves } = model.get("_ahead");
      return places?.[sliders.map((it) => it.get("value"))]?.map((at) => halves[at]) ?? [model.get("data"), model.get("plot_layout")];
    }
    let shown = [];
    async function followSliders() {
      const found = await Promise.all((model.get("_ahead").sliders ?? []).map((id) => model.widget_manager.get_model(id)));
      sliders.forEach((it) => it.off("change:value", slid));
      (sliders = found).forEach((it) => it.on("change:value", slid));
      prepareSoon();
      changed();
    }
    const tall = (layout) => Math.round((layout.height ?? 260) * (getComputedStyle(el).getPropertyValue("--pk-shrink") || 1));

    // Plotly takes longer than a frame to draw. So it draws a slider's nearest figures beforehand, out of sight, and
    // a copy stands in for the real plot until the slider rests.
    const copies = new Map();
    let real, resting, preparing;
    const figureOf = ([data, layout]) => structuredClone([data.map(unpadded), themed(plot, { ...layout, height: tall(layout) })]);
    async function prepare() {
      const { places = {}, halves } = model.get("_ahead");
      const away = (place) => place.split(",").reduce((sum, value, at) => sum + Math.abs(value - sliders[at]?.get("value")), 0);
      const next = Object.keys(places).sort((a, b) => away(a) - away(b)).slice(0, NEAREST).find((it) => !copies.has(it));
      if (!next || !drawnBy || !inView || !el.clientWidth) return;
      const spare = el.appendChild(document.createElement("div"));
      spare.style.cssText = "position: fixed; top: 0; left: 0; visibility: hidden";
      await drawnBy.newPlot(spare, ...figureOf(places[next].map((at) => halves[at])), { staticPlot: true });
      copies.set(next, spare.firstChild.cloneNode(true));
      drawnBy.purge(spare);
      spare.remove();
      prepareSoon();
    }
    function prepareSoon() {
      clearTimeout(preparing);
      preparing = setTimeout(prepare, 50);
    }
    function slid() {
      const copy = copies.get(String(sliders.map((it) => it.get("value"))));
      if (!copy || busy || details.open || !plot.firstChild) return changed();
      shown = wanted();
      real ??= plot.firstChild;
      plot.replaceChildren(copy);
      clearTimeout(resting);
      resting = setTimeout(draw, 300);
      prepareSoon();
    }

    async function draw() {
      const [data, layout] = (shown = wanted());
      clearTimeout(resting);
      if (real) plot.replaceChildren(real);
      real = null;
      caption.textContent = plain(layout.title?.text);
      plot.style.height = `${tall(layout)}px`;
      plot.setAttribute("aria-label", model.get("label"));
      details.lastElementChild.setAttribute("aria-label", `${model.get("label")}, as a table`);
      if (details.open) tabulate(details.querySelector("table"), rowsOf(data, layout));
      // During a drag only the newest figure is drawn.
      stale = busy;
      if (!data.length && !busy) drawnBy?.purge(plot);
      if (busy || !inView || !data.length) return;
      // JupyterLab hides the page for a moment as its theme changes, too briefly for an observer to tell.
      if (!el.clientWidth) return void setTimeout(soon, 100);
      busy = true;
      try {
        if (!window.Plotly) plot.classList.add("pk-loading");
        const Plotly = await plotly(model, data);
        if (drawnBy !== Plotly) drawnBy?.purge(plot);
        drawnBy = Plotly;
        // Plotly writes into what it is given, and the model must stay as Python left it.
        if (given !== data) traces = structuredClone((given = data)).map(unpadded);
        const figure = [traces, structuredClone(themed(plot, { ...layout, height: tall(layout) }))];
        plot.classList.remove("pk-loading");
        if (Plotly) await Plotly.react(plot, ...figure, { displayModeBar: false });
        else details.open = true;
      } finally {
        busy = false;
      }
      if (stale) draw();
      else prepareSoon();
    }

    let due = false;
    function soon() {
      if (due) return;
      due = true;
      requestAnimationFrame(() => {
        due = false;
        draw();
      });
    }

    const restyle = () => (copies.clear(), soon());
    let width = 0;
    const sized = new ResizeObserver(() => width === el.clientWidth || ((width = el.clientWidth), restyle()));
    const seen = new IntersectionObserver((all) => (inView = all.at(-1).isIntersecting) && soon(), { rootMargin: "2000px" });
    const theme = new MutationObserver(restyle);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    sized.observe(el);
    seen.observe(el);
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
    scheme.addEventListener("change", restyle);
    details.addEventListener("toggle", soon);
    // The first change in a frame is drawn at once, and any that follow it wait for the next.
    let drawn = false;
    function changed() {
      if (JSON.stringify(wanted()) === JSON.stringify(shown)) return;
      if (drawn) return soon();
      drawn = true;
      requestAnimationFrame(() => (drawn = false));
      draw();
    }
    // "change" comes once for a message, even one that holds both halves.
    model.on("change", (it) => (it.hasChanged("data") || it.hasChanged("plot_layout")) && changed());
    model.on("change:_ahead", () => (copies.clear(), followSliders()));
    followSliders();
    return () => {
      inView = false;
      clearTimeout(resting);
      sliders.forEach((it) => it.off("change:value", slid));
      [sized, seen, theme].forEach((observer) => observer.disconnect());
      scheme.removeEventListener("change", restyle);
      drawnBy?.purge(plot);
    };
  },
};

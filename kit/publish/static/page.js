// Brings a published page to life: starts Python in a worker, and swaps each still picture for its widgets.
(async () => {
  const page = JSON.parse(document.getElementById("pk-page")?.textContent ?? "");
  const site = new URL(".", location.href);
  const files = new URL(`${page.files}/`, site).href;
  const banner = /** @type {HTMLElement} */ (document.getElementById("pk-banner"));
  const meter = /** @type {HTMLProgressElement} */ (banner.querySelector("progress"));
  /** @type {Map<string, (html: string[]) => void>} */
  const setting = new Map();
  /** @param {string[]} texts @returns {Promise<string[]>} */
  const typeset = (texts) =>
    new Promise((done) => {
      const ask = `formulae ${++sent}`;
      setting.set(ask, done);
      worker.postMessage({ ask, text: JSON.stringify(texts) });
    });
  window.playkit = { retry: () => {}, plotlyAt: `${files}plotly.js`, typeset };

  /** One sentence for each subject. A blank one takes it down. @param {string} about @param {string} text */
  function notice(about, text) {
    banner.querySelector(`[data-about="${about}"]`)?.remove();
    if (!text) return;
    const line = Object.assign(document.createElement("p"), { className: "pk-note", textContent: `${text} ` });
    line.append(Object.assign(document.createElement("button"), { textContent: "Hide", onclick: () => line.remove() }));
    banner.appendChild(line).dataset.about = about;
  }
  /** @param {string} text */
  function giveUp(text) {
    notice("loading", text);
    meter.remove();
  }
  if (location.protocol === "file:") {
    return giveUp("This page cannot come alive from a disk. Run python -m http.server in its folder, and open the address that it prints.");
  }
  try {
    // As Pyodide's own code has.
    new Function("class Tried { static {} }");
  } catch (error) {
    if (error instanceof SyntaxError) document.documentElement.classList.add("pk-no-python");
  }
  if (document.documentElement.matches(".pk-too-old, .pk-no-python")) {
    return giveUp("This browser is too old to run Python, which needs iOS or Safari 16.4. The text and pictures still show.");
  }

  /** @type {(name: string) => Promise<unknown>} */
  let keep = async () => null;
  async function keepForOffline() {
    await navigator.serviceWorker.register(new URL("offline.js", site));
    const cache = await caches.open(`playkit ${site.pathname} ${page.files}`);
    keep = async (url) => (await cache.match(url)) ?? cache.add(url);
    const loaded = performance.getEntriesByType("resource").map((each) => each.name).filter((url) => url.startsWith(files));
    // A frame in an article keeps only what it runs on.
    if (isEmbedded) page.offline = page.offline.filter((/** @type {string} */ name) => !name.endsWith(".html"));
    await Promise.all([...new Set([...page.offline.map((/** @type {string} */ name) => new URL(name, site).href), ...loaded, ...fetched])].map(keep));
    await navigator.serviceWorker.ready;
    document.body.dataset.offline = "ready";
  }
  /** @type {string[]} */
  const fetched = [];

  // An article's frames start one at a time, behind the service worker, so that the first downloads Python for all.
  const isEmbedded = document.documentElement.matches(".pk-embedded");
  let handOver = () => {};
  async function takeTurn() {
    await new Promise((mine, refused) => navigator.locks.request(files, () => new Promise((done) => mine((handOver = () => done(null))))).catch(refused));
    const claimed = new Promise((done) => ((navigator.serviceWorker.oncontrollerchange = done), setTimeout(done, 3000)));
    await navigator.serviceWorker.register(new URL("offline.js", site));
    if (!navigator.serviceWorker.controller) await claimed;
  }
  if (isEmbedded) await takeTurn().catch(() => {});

  const worker = new Worker(`${files}worker.js`, { type: "module" });
  function failed(why = "") {
    giveUp(`Python could not start${why && ` (${why})`}: check the connection, and reload.`);
    handOver();
  }
  worker.onerror = () => failed();
  worker.postMessage({ ...page, site: site.pathname, query: location.search.slice(1) });

  /** @param {string} name @returns {Promise<any>} */
  const load = (name) => new Promise((resolve, reject) => window.requirejs([name], resolve, reject));
  /** @param {string} name */
  const script = (name) =>
    new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src: files + name, onload, onerror })));
  const managing = script("widgets.js").then(async () => {
    window.requirejs.config({ baseUrl: files, waitSeconds: 0 });
    return new (await load("@jupyter-widgets/html-manager")).HTMLManager({ loader: load });
  });

  /** @type {Map<string, Comm>} */
  const comms = new Map();
  /** @type {Map<number, any>} */
  const waiting = new Map();
  let sent = 0;

  class Comm {
    target_name = "jupyter.widget";
    /** What arrived before its widget was ready. @type {object[]} */
    early = [];
    /** @type {(message: object) => unknown} */
    hear = (message) => this.early.push(message);
    /** @type {(message: object) => unknown} */
    closed = () => (this.isClosed = true);
    isClosed = false;

    /** @param {string} id */
    constructor(id) {
      this.comm_id = id;
    }
    /** @param {(message: object) => unknown} hear */
    on_msg(hear) {
      this.hear = hear;
      // Once the widget's constructor has ended.
      queueMicrotask(() => this.early.splice(0).forEach(hear));
    }
    /** @param {(message: object) => unknown} closed */
    on_close(closed) {
      this.closed = closed;
      if (this.isClosed) setTimeout(closed, 0, {});
    }
    close() {}
    /** @param {object} data @param {any} callbacks @param {object} _metadata @param {any[]} buffers */
    send(data, callbacks, _metadata, buffers) {
      waiting.set(++sent, callbacks);
      const bytes = (buffers ?? []).map((each) => (each.buffer ? new Uint8Array(each.buffer, each.byteOffset, each.byteLength) : new Uint8Array(each)));
      worker.postMessage({ id: this.comm_id, text: JSON.stringify(data), buffers: bytes, number: sent });
      return String(sent);
    }
  }

  let asleep = page.cells.length;
  /** @param {any} manager @param {number} cell @param {{ html?: string, widget?: string }[]} outputs */
  async function show(manager, cell, outputs) {
    const place = /** @type {HTMLElement} */ (document.querySelector(`[data-cell="${cell}"]`));
    if (!place) return --asleep || alive();
    const stills = [...place.children];
    const live = place.appendChild(Object.assign(document.createElement("div"), { className: "pk-arriving" }));
    for (const { html, widget } of outputs) {
      const box = live.appendChild(document.createElement("div"));
      if (widget) await manager.display_view(manager.create_view(await manager.get_model(widget)), box);
      else {
        box.className = "pk-output";
        box.append(document.createRange().createContextualFragment(html ?? ""));
        /** @type {any} */ (window).MathJax.Hub.Queue(["Typeset", null, box]);
      }
    }
    // A box is there before what it holds, and swapping at once would make the page jump.
    for (let tries = 0; tries < 60 && place.querySelector(".pk-still .pk-drawing") && !live.querySelector(".pk-drawing > *"); tries++) {
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
    stills.forEach((still) => still.remove());
    live.className = "";
    if (!--asleep) alive();
  }

  function alive() {
    giveUp("");
    document.body.dataset.alive = "yes";
    // Not every browser allows it: an iframe or a page without HTTPS may not.
    keepForOffline().catch(() => {}).then(() => handOver());
  }

  /** @param {any} manager @param {any} item */
  function deliver(manager, item) {
    if (item.outputs) return show(manager, item.cell, item.outputs).catch((error) => failed(error.message));
    if (item.ask) return (setting.get(item.ask)?.(JSON.parse(item.text)), setting.delete(item.ask));
    if (item.idle) {
      // ipywidgets holds back a control's next value until it hears this.
      waiting.get(item.idle)?.iopub?.status?.({ content: { execution_state: "idle" } });
      return waiting.delete(item.idle);
    }
    const { type, id, data, metadata } = JSON.parse(item.text);
    const buffers = item.buffers.map((/** @type {Uint8Array} */ bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
    const message = { content: { comm_id: id, data }, metadata, buffers, parent_header: {} };
    if (type === "comm_open") return manager.handle_comm_open(comms.set(id, new Comm(id)).get(id), message);
    if (type === "comm_msg") return comms.get(id)?.hear(message);
    comms.get(id)?.closed(message);
    return comms.delete(id);
  }

  managing.catch(() => failed("the widgets did not arrive"));
  worker.onmessage = ({ data }) => {
    if (data.batch) managing.then((manager) => data.batch.forEach((/** @type {object} */ item) => deliver(manager, item)));
    else if (data.loaded) meter.value += data.loaded;
    else if (data.notice) notice(data.notice.about, data.notice.text);
    else if (data.fetching) notice("fetching", "Fetching more of Python for this…");
    else if (data.fetched) {
      notice("fetching", data.arrived ? "" : "This needs a part of Python that is not here yet: go online, and reload.");
      fetched.push(files + data.fetched);
      keep(files + data.fetched).catch(() => {});
    } else failed(data.failed);
  };
  if (!asleep) alive();
})();

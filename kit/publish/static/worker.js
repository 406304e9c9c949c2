// A published page's Python, off the main thread. What it says reaches the page only once its tables are saved.
import { Tables } from "./tables.js";

/** @param {object} message */
const tell = (message) => self.postMessage(message, {});
/** @param {string} name */
const address = (name) => new URL(name, import.meta.url).href;

/** Fetches a file, and tells the page how much has come. @param {string} url */
async function counted(url) {
  const answer = await plainFetch(url);
  if (!answer.ok || !answer.body) throw new Error(`${url.split("/").pop()} did not arrive.`);
  const meter = new TransformStream({
    transform(piece, stream) {
      tell({ loaded: piece.length });
      stream.enqueue(piece);
    },
  });
  const body = answer.body.pipeThrough(meter);
  if (url.endsWith(".solid")) return new Response(body.pipeThrough(new DecompressionStream("gzip")));
  // Not every host knows this type, and WebAssembly insists on it.
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}
const plainFetch = self.fetch.bind(self);

/** An import cannot wait for a promise, so this blocks. @param {string} name */
function fetchNow(name) {
  tell({ fetching: name });
  const request = new XMLHttpRequest();
  request.open("GET", address(name), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    // Offline: the status says so.
  }
  const arrived = request.status === 200;
  tell({ fetched: name, arrived });
  return arrived ? new Uint8Array(request.response) : undefined;
}

/** @param {{ site: string, route: string, query: string, cells: { number: number, source: string }[], lazy: object, lock: string }} page */
async function start(page) {
  const early = new Map(["pyodide.asm.wasm", "python.solid", "kit.solid"].map((name) => [address(name), counted(address(name))]));
  self.fetch = (url, options) => early.get(String(url)) ?? plainFetch(url, options);
  const tables = new Tables(page.site, (notice) => tell({ notice }));
  const starting = import(address("pyodide.js")).then((it) =>
    it.loadPyodide({ indexURL: address("."), stdLibURL: address("python.solid"), lockFileContents: page.lock }),
  );
  // Pyodide would wait for ever on a file that has failed.
  const [python, app] = await Promise.all([starting, (await fetch(address("kit.solid"))).arrayBuffer(), ...early.values()]);
  python.unpackArchive(app, "zip", { extractDir: "/site" });
  python.runPython("import sys; sys.path.append('/site')");
  const bridge = python.pyimport("bridge");

  /** @type {object[]} */
  let outbox = [];
  let queue = Promise.resolve();
  /** One thing at a time, in the order asked. @param {() => unknown} work @param {boolean} byBot */
  function inTurn(work, byBot = false) {
    queue = queue.then(async () => {
      try {
        await work();
      } finally {
        const batch = outbox;
        outbox = [];
        await tables.save(byBot);
        if (batch.length) tell({ batch });
      }
    }).catch(console.error);
  }
  /** @param {string} text @param {any[]} buffers */
  function post(text, ...buffers) {
    // A timer's work has nobody else to send it.
    if (!outbox.length) inTurn(() => {});
    outbox.push({ text, buffers: buffers.map((each) => each.toJs()) });
  }

  /** A bot's timer has run out. Another tab's may have done so just before. */
  const forBot = () => inTurn(() => tables.load().then(() => bridge.take_turn()), true);

  bridge.start(post, fetchNow, JSON.stringify(page.lazy), forBot);
  await tables.open(python.FS, () => inTurn(() => tables.load()));
  bridge.visit(page.route, page.query);
  page.cells.forEach(({ source, number: cell }) => inTurn(() => {
    const outputs = JSON.parse(bridge.run(source));
    outbox.push({ cell, outputs });
  }));
  self.onmessage = ({ data: { id, text, buffers, number, ask } }) =>
    inTurn(async () => {
      if (ask) return void outbox.push({ ask, text: bridge.typeset(text) });
      await tables.load();
      try {
        bridge.receive(id, text, ...buffers);
      } finally {
        outbox.push({ idle: number });
      }
    });
}

self.onmessage = ({ data }) => start(data).catch((error) => tell({ failed: String(error.message ?? error) }));

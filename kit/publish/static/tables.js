// Keeps Python's folder of tables in the browser's storage, and in step with other tabs.
const FOLDER = "/tables";
const UNSAVED = "Tables will be lost when this page closes: download yours first, under New table.";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Tables {
  /** @param {string} site @param {(notice: { about: string, text: string }) => void} notify */
  constructor(site, notify) {
    this.name = `playkit ${site}`;
    this.notify = notify;
    /** Each file as it was when last in step: its version in storage, and its stamp here.
     * @type {Map<string, { version: string | undefined, stamp: string }>} */
    this.known = new Map();
    /** @type {any} */
    this.files = null;
    /** @type {IDBDatabase | null} */
    this.database = null;
    this.channel = new BroadcastChannel(this.name);
    this.announced = "";
    /** The stamp of the file that last failed to be saved. */
    this.failing = "";
  }

  /** @param {any} files Emscripten's file system. @param {() => void} changed Runs when another tab has saved. */
  async open(files, changed) {
    this.files = files;
    try {
      const request = indexedDB.open(this.name);
      request.onupgradeneeded = () => ["versions", "bytes"].forEach((store) => request.result.createObjectStore(store));
      this.database = await answer(request);
    } catch {
      this.notify({ about: "storage", text: `This browser refuses storage, so guesses do not last past a reload. ${UNSAVED}` });
    }
    this.channel.onmessage = ({ data: { open, reply } }) => {
      if (!open) return changed();
      const both = this.inUse().find((name) => open.includes(name));
      if (!both) return;
      this.notify({ about: "tabs", text: `${both} is open in another tab too. Each shows the other's moves.` });
      if (!reply) this.channel.postMessage({ open: [both], reply: true });
    };
    await this.load();
  }

  /** @returns {string[]} */
  inUse() {
    const paths = this.files.streams.map((/** @type {any} */ stream) => stream?.path ?? "");
    return this.names().filter((name) => paths.includes(`${FOLDER}/${name}`));
  }

  /** @returns {string[]} */
  names() {
    return this.files.readdir(FOLDER).filter((/** @type {string} */ name) => name.endsWith(".table"));
  }

  /** Blank for a file that is not there. @param {string} name */
  stamp(name) {
    const found = this.names().includes(name) && this.files.stat(`${FOLDER}/${name}`);
    return found ? `${found.ino} ${found.size} ${Number(found.mtime)}` : "";
  }

  /** @param {string} name */
  unsaved(name) {
    return this.stamp(name) !== (this.known.get(name)?.stamp ?? "");
  }

  /** Takes in what other tabs have saved, but never over what this one has yet to save. */
  async load() {
    try {
      const reading = this.database?.transaction(["versions", "bytes"]);
      if (!reading) return;
      const store = reading.objectStore("versions");
      const [names, versions] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
      for (const name of new Set([...names.map(String), ...this.known.keys()])) {
        const version = versions[names.indexOf(name)];
        if (version === this.known.get(name)?.version) continue;
        const bytes = await answer(reading.objectStore("bytes").get(name));
        if (this.unsaved(name)) continue;
        if (bytes) this.files.writeFile(`${FOLDER}/${name}`, bytes);
        else this.files.unlink(`${FOLDER}/${name}`);
        this.known.set(name, { version, stamp: this.stamp(name) });
      }
    } catch {
      this.notify({ about: "storage", text: `This browser's storage cannot be read. ${UNSAVED}` });
    }
  }

  /** @param {boolean} byBot A bot's move that another tab has beaten is dropped, where a person's is kept in a copy. */
  async save(byBot) {
    const open = this.inUse();
    if (this.announced !== (this.announced = open.join("/"))) this.channel.postMessage({ open });
    for (const name of new Set([...this.names(), ...this.known.keys()])) {
      if (!this.database || !this.unsaved(name)) continue;
      try {
        await this.saveOne(this.database, name, byBot);
        if (this.failing) this.notify({ about: "storage", text: "" });
        this.failing = "";
        this.channel.postMessage({});
      } catch {
        if (this.failing === (this.failing = `${name} ${this.stamp(name)}`)) continue;
        this.notify({ about: "storage", text: `${name} could not be saved: this browser's storage is full, or refused. ${UNSAVED}` });
      }
    }
  }

  /** @param {IDBDatabase} database @param {string} name @param {boolean} byBot */
  async saveOne(database, name, byBot) {
    const stamp = this.stamp(name);
    const bytes = stamp && this.files.readFile(`${FOLDER}/${name}`);
    const version = bytes ? Math.random().toString(36).slice(2, 10) : undefined;
    const writing = database.transaction(["versions", "bytes"], "readwrite", { durability: "strict" });
    const written = new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: reject }));
    const raced = (await answer(writing.objectStore("versions").get(name))) !== this.known.get(name)?.version;
    const saved = raced ? name.replace(/\.table$/, `-${version}.table`) : name;
    for (const [store, value] of Object.entries({ versions: version, bytes })) {
      if (bytes && !(raced && byBot)) writing.objectStore(store).put(value, saved);
      else if (!raced) writing.objectStore(store).delete(name);
    }
    await written;
    this.known.set(name, { version: raced ? "behind" : version, stamp });
    if (!raced) return;
    if (bytes && !byBot) this.notify({ about: "race", text: `Another tab moved at the same moment, and play goes on from there. This tab's move is kept in ${saved}.` });
    await this.load();
  }
}

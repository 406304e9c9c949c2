// Takes a file or a paste. Its size is checked here: a message near 10 MB would silently end the connection.
const PAUSE = 350;
const PART = 500000;

export default {
  render({ model, el }) {
    el.innerHTML = `<div class="pk-column">
      <div class="pk-row" style="align-items: center">
        <button type="button" class="pk-button">Choose a file</button><span class="pk-muted"></span>
        <input type="file" hidden>
      </div>
      <label class="pk-field"><span class="pk-label"></span><textarea rows="4" spellcheck="false"></textarea></label>
    </div>`;
    const [button, picker, box] = ["button", "input", "textarea"].map((tag) => el.querySelector(tag));
    const kinds = el.querySelector(".pk-muted");
    kinds.textContent = model.get("kinds");
    el.querySelector(".pk-label").textContent = `Or paste ${model.get("what")}`;
    box.placeholder = model.get("hint");
    picker.multiple = model.get("several") > 0;
    if (picker.multiple) button.textContent = "Choose files";
    button.setAttribute("aria-label", `${button.textContent}: ${model.get("what")}`);
    let waiting = null;
    let newest = 0;

    // A part at a time, each once the last has arrived, so that the page's heartbeat is never stuck behind a file.
    let arrived = () => {};
    async function inParts(mine, message, data) {
      let parts = 0;
      for (; (parts + 1) * PART < data.byteLength && mine === newest; parts++) {
        kinds.textContent = `Reading it: ${Math.floor((100 * parts * PART) / data.byteLength)}%`;
        await new Promise((resolve) => {
          arrived = resolve;
          model.send({ part: parts }, undefined, [data.slice(parts * PART, (parts + 1) * PART)]);
        });
      }
      kinds.textContent = model.get("kinds");
      if (mine === newest) model.send({ ...message, parts }, undefined, data.byteLength ? [data.slice(parts * PART)] : []);
    }

    async function send(name, blob) {
      const mine = ++newest;
      if (blob.size > model.get("most")) return model.send({ name, size: blob.size });
      const data = await blob.arrayBuffer().catch(() => null);
      await inParts(mine, { name, unreadable: !data }, data ?? new ArrayBuffer(0));
    }

    // One message for them all. A file that is too large is cut just past the limit, which is enough to refuse it.
    async function sendAll(files) {
      const mine = ++newest;
      const cut = (file) => file.slice(0, files.length > model.get("several") ? 0 : model.get("most") + 1);
      const parts = await Promise.all(files.map((file) => cut(file).arrayBuffer().catch(() => new ArrayBuffer(0))));
      const data = await new Blob(parts).arrayBuffer();
      const listed = files.map((file, at) => [file.name, parts[at].byteLength]);
      await inParts(mine, { files: listed }, data);
    }

    function take([file, ...more]) {
      if (!file) return;
      clearTimeout(waiting);
      waiting = null;
      box.value = "";
      // Emptied afterwards, so that the same file can be chosen again once it is mended.
      const sent = picker.multiple ? sendAll([file, ...more]) : send(file.name, file);
      sent.then(() => (picker.value = ""));
    }

    // Not through `send`, which waits: a tap that follows must not overtake the last keystroke.
    function flush() {
      if (waiting === null) return;
      clearTimeout(waiting);
      waiting = null;
      newest++;
      const data = new TextEncoder().encode(box.value);
      if (data.length > model.get("most")) {
        box.value = "";
        model.send({ name: "", size: data.length });
      } else {
        model.send({ name: "" }, undefined, data.length ? [data.buffer] : []);
      }
    }

    button.onclick = () => picker.click();
    picker.onchange = () => take(picker.files);
    box.onblur = flush;
    box.oninput = () => {
      clearTimeout(waiting);
      waiting = setTimeout(flush, PAUSE);
    };
    // Laying out megabytes of text would freeze the page.
    box.onpaste = (event) => {
      const text = event.clipboardData.getData("text");
      if (text.length <= model.get("most")) return;
      event.preventDefault();
      send("", new Blob([text]));
    };
    for (const type of ["dragover", "dragleave", "drop"]) {
      el.addEventListener(type, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        el.classList.toggle("pk-target", type === "dragover");
        if (type === "drop") take(event.dataTransfer.files);
      });
    }
    model.on("msg:custom", (message) => ("got" in message ? arrived() : (box.value = "")));
  },
};

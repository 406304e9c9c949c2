// One move is several messages. Handed over one by one, each would have the browser lay out and paint the page.
window.WebSocket = class extends WebSocket {
  /** @param {string | URL} address @param {string | string[]} [protocols] */
  constructor(address, protocols) {
    super(address, protocols);
    const GATHER_MS = 3;
    /** @type {MessageEvent[]} */
    const waiting = [];
    // To the handler of that moment: a line that is being closed is given one that does nothing.
    const handOver = () => waiting.splice(0).forEach((event) => this.onmessage?.(event));
    Object.defineProperty(this, "onmessage", { value: null, writable: true });
    this.addEventListener("close", handOver);
    this.addEventListener("message", (event) => {
      waiting.push(event);
      // A hidden tab's timers may wait a minute, and it paints nothing anyway.
      if (document.hidden) handOver();
      else if (waiting.length === 1) setTimeout(handOver, GATHER_MS);
    });
  }
};

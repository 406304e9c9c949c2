// One move is several messages. Handed over one by one, each would have the browser lay out and paint the page.
window.WebSocket = class extends WebSocket {
  get onmessage() {
    return super.onmessage;
  }

  set onmessage(handle) {
    const GATHER_MS = 3;
    /** @type {MessageEvent[]} */
    const waiting = [];
    const handOver = () => waiting.splice(0).forEach((event) => handle?.call(this, event));
    super.onmessage = (event) => {
      waiting.push(event);
      // A hidden tab's timers may wait a minute, and it paints nothing anyway.
      if (document.hidden) handOver();
      else if (waiting.length === 1) setTimeout(handOver, GATHER_MS);
    };
  }
};

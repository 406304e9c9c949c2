// Runs first. It tells a browser that is too old so, and lends Safari 15.4 to 17.3 what anywidget expects.
// The syntax is old too, or the browsers that it speaks to could not read it.
(function () {
  if (!("structuredClone" in self && "HTMLDialogElement" in self && "throwIfAborted" in AbortSignal.prototype)) {
    document.documentElement.className += " pk-too-old";
    return;
  }

  if (!AbortSignal.timeout) {
    AbortSignal.timeout = function (milliseconds) {
      var control = new AbortController();
      setTimeout(function () {
        control.abort(new DOMException("The operation timed out.", "TimeoutError"));
      }, milliseconds);
      return control.signal;
    };
  }

  if (!AbortSignal.any) {
    AbortSignal.any = function (signals) {
      var control = new AbortController();
      Array.from(signals).forEach(function (signal) {
        function follow() {
          control.abort(signal.reason);
        }
        if (signal.aborted) follow();
        else signal.addEventListener("abort", follow, { signal: control.signal });
      });
      return control.signal;
    };
  }
})();

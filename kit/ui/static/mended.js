// Wraps each of the kit's widgets, to mend two things that anywidget does.

// It gives a module two seconds to load, and past that drops every message to the widget for good. On a slow phone
// the page would look whole and show old numbers.
async function keepListening(manager, id) {
  const model = await manager.get_model(id);
  try {
    await model._handle_comm_msg({ content: { data: {} } });
  } catch {
    const plain = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm.on_msg((message) => plain._handle_comm_msg.call(model, message));
    model.comm.send({ method: "request_state" }, {});
  }
}

// It drops the listener with which a view follows add_class and remove_class.
function followClasses({ model, el }) {
  let had = [...el.classList].filter((name) => name.startsWith("pk-"));
  const follow = () => {
    el.classList.remove(...had);
    el.classList.add(...(had = model.get("_dom_classes")));
  };
  model.on("change:_dom_classes", follow);
  follow();
}

export default (own, id) => ({
  initialize(widget) {
    // A widget that was closed as it loaded has nothing to hear.
    keepListening(widget.model.widget_manager, id).catch(() => {});
    return own.initialize?.(widget);
  },
  render(view) {
    followClasses(view);
    // A board or a chart that stands outside any component still needs the kit's styles.
    const styled = (tries) => {
      if (!view.el.isConnected) return tries && setTimeout(styled, 50, tries - 1);
      if (!view.el.closest(".pk")) view.el.classList.add("pk");
    };
    setTimeout(styled, 0, 100);
    return own.render(view);
  },
});

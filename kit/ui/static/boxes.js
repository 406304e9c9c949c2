// When a box gains a child, ipywidgets makes every later child afresh, which would take the keyboard from someone who
// is typing. In the kit's boxes, a child keeps its view for as long as it stays.

/** Puts elements in order, without moving the one that has the focus. @param {HTMLElement[]} all */
function order(all) {
  const still = all.findIndex((each) => each.contains(document.activeElement));
  const from = still < 0 ? all.length - 1 : still;
  const inOrder = (/** @type {number} */ at) => all[at].compareDocumentPosition(all[at + 1]) & Node.DOCUMENT_POSITION_FOLLOWING;
  for (let at = from - 1; at >= 0; at--) if (!inOrder(at)) all[at + 1].before(all[at]);
  for (let at = from; at >= 0 && at < all.length - 1; at++) if (!inOrder(at)) all[at].after(all[at + 1]);
}

/** @param {any} lists The prototype of ipywidgets' ViewList. */
function keepViews(lists) {
  if (lists.keepsViews) return;
  lists.keepsViews = true;
  const usual = lists.update;
  /** @this {any} @param {any[]} models @param {any[]} rest */
  function update(models, ...rest) {
    const box = this._handler_context;
    if (!box.el?.matches(".pk-column, .pk-row, .pk-split")) return usual.call(this, models, ...rest);
    const had = new Map(this._models.map((/** @type {any} */ model, /** @type {number} */ at) => [model, this.views[at]]));
    const mine = (this.views = models.map((model) => {
      const view = had.get(model) ?? this._create_view.call(box, model);
      had.delete(model);
      return view;
    }));
    this._models = [...models];
    for (const gone of had.values()) gone.then((/** @type {any} */ view) => view.remove());
    return Promise.all(mine).then((views) => {
      if (this.views === mine) order(views.map((view) => view.el).filter((el) => el.parentNode === box.el));
      return views;
    });
  }
  lists.update = update;
}

export default {
  /** @param {{ model: any }} widget */
  async render({ model }) {
    for (const loading of Object.values(model.widget_manager._models)) {
      const views = await Promise.resolve(loading).then((it) => Promise.all(Object.values(it.views ?? {})), () => []);
      const box = views.find((view) => view.children_views);
      if (box) return keepViews(Object.getPrototypeOf(box.children_views));
    }
  },
};

// Puts one stylesheet in the page, however many components carry it.
export default {
  initialize({ model }) {
    const id = `pk-style-${model.get("name")}`;
    const style = document.getElementById(id) ?? document.head.appendChild(document.createElement("style"));
    style.id = id;
    style.textContent = model.get("css");
  },
  render() {},
};

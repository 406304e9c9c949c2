// Text with a button that copies it.
export default {
  render({ model, el }) {
    el.innerHTML = `<div class="pk-column">
      <label class="pk-field"><span class="pk-label"></span><textarea rows="8" readonly></textarea></label>
      <div class="pk-row" style="align-items: center">
        <button type="button" class="pk-button">Copy</button><span class="pk-muted" role="status"></span>
      </div>
    </div>`;
    const [button, box, status] = ["button", "textarea", "[role=status]"].map((tag) => el.querySelector(tag));
    el.querySelector(".pk-label").textContent = model.get("description");

    function show() {
      box.value = model.get("text");
      status.textContent = "";
    }

    // navigator.clipboard does not exist on a phone that reached the table over plain HTTP.
    button.onclick = () => {
      box.select();
      const copied = document.execCommand("copy");
      status.textContent = copied ? "Copied." : "It is selected: copy it from there.";
      if (copied) button.focus();
    };
    model.on("change:text", show);
    show();
  },
};

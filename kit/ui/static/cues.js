// Tells a player who is not looking that it is their turn, shows each moment briefly, and shuts the menu.
const MOMENT_MS = 3200;
const DUE = "● Your turn · ";
const SOUND = "playkit sound";
const DUE_ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="8" fill="#e3a21a"/>' +
    '<path d="M8 4v4.5M8 12h0" stroke="#241a00" stroke-width="2.6" stroke-linecap="round"/></svg>',
)}`;

/** @type {AudioContext | undefined} */
let audio;

/** A browser lets a page make sound only once it has been touched. */
function wakeAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** Two rising notes, or three for a challenge. @param {boolean} urgent */
function chime(urgent) {
  // Notes queued on a sleeping context would all sound at the next touch.
  if (audio?.state !== "running") return;
  for (const [at, frequency] of (urgent ? [880, 660, 880] : [660, 880]).entries()) {
    const [note, volume, start] = [new OscillatorNode(audio, { frequency }), new GainNode(audio), audio.currentTime + at * 0.13];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.25);
  }
}

/** The title, icon and sound. @param {any} model @param {AbortSignal} signal */
function ownThePage(model, signal) {
  const icon = /** @type {HTMLLinkElement | null} */ (document.querySelector("link[rel=icon]"));
  const usualIcon = icon?.href ?? "";
  function entitle() {
    const plain = document.title.replace(DUE, "");
    // Never the cue's own words, which may name someone: a title shows on a lock screen.
    const prefix = model.get("cue") ? DUE : "";
    if (document.title !== prefix + plain) document.title = prefix + plain;
    if (icon) icon.href = prefix ? DUE_ICON : usualIcon;
  }
  model.on("change:cue", entitle);
  // Voila and the dashboard each set the title as they load.
  const retitled = new MutationObserver(entitle);
  retitled.observe(document.querySelector("title") ?? document.head, { childList: true });
  signal.addEventListener("abort", () => retitled.disconnect());
  entitle();

  /** @type {WakeLockSentinel | null | undefined} */
  let lock;
  async function stayAwake() {
    if (!model.get("awake") || document.hidden || (lock && !lock.released)) return;
    // There is none without HTTPS, and a phone low on battery refuses.
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
  }
  model.on("change:awake", stayAwake);
  document.addEventListener("visibilitychange", stayAwake, { signal });
  signal.addEventListener("abort", () => lock?.release());
  stayAwake();

  try {
    model.set("sound", localStorage.getItem(SOUND) === "on");
    model.save_changes();
    model.on("change:sound", () => localStorage.setItem(SOUND, model.get("sound") ? "on" : "off"));
  } catch {
    // Storage is switched off: the choice lasts until a reload.
  }
}

export default {
  /** @param {{ model: any, el: HTMLElement }} view */
  render({ model, el }) {
    const stop = new AbortController();
    const { signal } = stop;
    const frame = () => el.closest(".pk");
    const shutMenu = () => frame()?.querySelector(".pk-menu")?.removeAttribute("open");
    const toTop = () => frame()?.scrollIntoView({ block: "start" });
    // In JupyterLab the tab is not the kit's.
    if (document.body.dataset.voila || document.body.dataset.published) ownThePage(model, signal);

    document.addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target);
      const sound = target.closest("[data-pick=sound]");
      if (sound || model.get("sound")) wakeAudio();
      if (!sound && !target.closest(".pk-menu > summary")) shutMenu();
      if (target.closest(".pk-cue, button.pk-tab") && frame()?.contains(target)) toTop();
    }, { signal });
    document.addEventListener("keydown", (event) => {
      const open = /** @type {HTMLElement | null} */ (frame()?.querySelector(".pk-menu[open] > summary"));
      if (event.key !== "Escape" || !open) return;
      shutMenu();
      open.focus();
    }, { signal });
    // Another tab's scroll would leave this one's controls off the screen.
    model.on("change:tab", () => (frame()?.getBoundingClientRect().top ?? 0) < 0 && toTop());
    model.on("change:sound", () => model.get("sound") && chime(false));

    let due = Boolean(model.get("cue"));
    let urgent = model.get("interrupts");
    model.on("change", () => {
      const news = model.get("cue") && (!due || (model.get("interrupts") && !urgent));
      [due, urgent] = [Boolean(model.get("cue")), model.get("interrupts")];
      if (!news) return;
      // Chrome reports a buzz before the first touch as an error.
      if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(urgent ? [200, 80, 200] : 150);
      if (model.get("sound")) chime(urgent);
      if (!urgent) return;
      shutMenu();
      toTop();
    });

    // The log reads the same words out.
    el.setAttribute("aria-hidden", "true");
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    model.on("change:moment", () => {
      clearTimeout(timer);
      el.innerHTML = model.get("moment").html ?? "";
      timer = setTimeout(() => el.replaceChildren(), MOMENT_MS);
    });
    return () => stop.abort();
  },
};

// A blocking script, so that a chosen theme is in force before the first paint.
const key = "pyxlens.theme";
const root = document.documentElement;

try {
  const saved = localStorage.getItem(key);
  if (saved) root.dataset.theme = saved;
} catch {
  // Without storage the page follows the system.
}
root.classList.add("scripted");

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.closest("[data-theme-switch]")) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  root.dataset.theme = next;
  try {
    // Choosing the system's own theme goes back to following it.
    if (next === system) localStorage.removeItem(key);
    else localStorage.setItem(key, next);
  } catch {
    // The choice then lasts as long as the page.
  }
});

export {};

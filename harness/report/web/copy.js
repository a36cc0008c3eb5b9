// The Copy button beside each command.

/** @param {HTMLElement} button */
async function copy(button) {
  const text = button.previousElementSibling;
  if (!text) return;
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    // A browser keeps the clipboard from a page that is served without HTTPS.
    getSelection()?.selectAllChildren(text);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

export function startCopying() {
  addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(".command button")) void copy(target);
  });
}

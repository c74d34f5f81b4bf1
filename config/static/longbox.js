// Comforts only: every page works without this file.

document.cookie = `zone=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}; path=/; max-age=31536000; samesite=lax`;

// The toolbar wraps the selection in a tag.
for (const toolbar of document.querySelectorAll(".toolbar")) {
  toolbar.hidden = false;
  toolbar.addEventListener("click", (event) => {
    const { open, close, sample } = event.target.closest("button")?.dataset ?? {};
    if (!open) return;
    const box = document.getElementById("text");
    const start = box.selectionStart;
    const words = box.value.slice(start, box.selectionEnd) || sample || "";
    box.setRangeText(open + words + close);
    box.setSelectionRange(start + open.length, start + open.length + words.length);
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// News never replaces a form that someone has begun to fill in.
document.addEventListener("input", (event) => event.target.closest("#decisions")?.setAttribute("data-touched", ""));
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  if (event.detail.target.hasAttribute("data-touched")) event.detail.shouldSwap = false;
});

// A hidden tab asks for nothing.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.detail.elt.matches("[hx-trigger^=every]")) event.preventDefault();
});

for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).value);
    button.textContent = "Copied";
  });
}

// A primer stays open until its reader closes it or takes a turn.
for (const primer of document.querySelectorAll("[data-until-closed]")) {
  const name = `read ${primer.dataset.untilClosed}`;
  primer.open = !localStorage.getItem(name);
  primer.addEventListener("toggle", () => primer.open || localStorage.setItem(name, "yes"));
  primer.closest("form").addEventListener("submit", () => localStorage.setItem(name, "yes"));
}

document.addEventListener("focusin", (event) => event.target.matches("input[readonly]") && event.target.select());

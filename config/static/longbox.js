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

document.addEventListener("focusin", (event) => event.target.matches("input[readonly]") && event.target.select());

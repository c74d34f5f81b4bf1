// Comforts only: every page works without this file.

document.cookie = `zone=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}; path=/; max-age=31536000; samesite=lax`;

// A draft outlives a reload or a closed tab. It is dropped once the page comes back with the post in it.
for (const box of document.querySelectorAll("textarea[data-draft]")) {
  const key = `draft:${document.body.dataset.user}:${box.dataset.draft}`;
  if (sessionStorage.getItem("sent") === key && location.hash.startsWith("#post-")) localStorage.removeItem(key);
  sessionStorage.removeItem("sent");
  box.value ||= localStorage.getItem(key) ?? "";
  box.addEventListener("input", () => localStorage.setItem(key, box.value));
  box.form.addEventListener("submit", () => sessionStorage.setItem("sent", key));
}

// News never replaces a form that someone has begun to fill in.
document.addEventListener("input", (event) => event.target.closest("#decisions")?.setAttribute("data-touched", ""));
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  if (event.detail.target.hasAttribute("data-touched")) event.detail.shouldSwap = false;
});

// A hidden tab asks for nothing.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.detail.elt.id === "news") event.preventDefault();
});

document.addEventListener("focusin", (event) => event.target.matches("input[readonly]") && event.target.select());

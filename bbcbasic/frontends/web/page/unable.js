// Not a module, so that it runs where modules cannot, and says why nothing else will.

addEventListener("DOMContentLoaded", () => {
  const notice = document.getElementById("unable");
  if (!notice) return; // The player has taken its place.
  notice.textContent =
    location.protocol === "file:"
      ? "A browser will not run this page from a file. Put its folder on any web host. Or, in its folder, " +
        "run “python3 -m http.server --bind 127.0.0.1” and open http://127.0.0.1:8000/."
      : "This page could not start: some of its files are missing or changed, or this browser is too old.";
});

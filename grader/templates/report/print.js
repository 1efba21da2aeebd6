// Paper has nothing to click, so what is folded is unfolded while the page is printed.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open], .raw)");
  folded.forEach((details) => (details.open = true));
  const refold = () => folded.forEach((details) => (details.open = false));
  addEventListener("afterprint", refold, { once: true });
});

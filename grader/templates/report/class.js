// Sorts and searches the table of marks. The page reads well without it.
(() => {
  const table = document.getElementById("marks");
  const search = document.getElementById("search");
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  const TEXT_COLUMNS = 2;
  // What Back must bring back. The browser keeps it with this page's entry in its history.
  const view = history.state ?? { search: "", order: null, scroll: [0, 0] };

  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const compareText = new Intl.Collator(undefined, { numeric: true }).compare;
  const textOf = (row, column) => row.cells[column]?.textContent ?? "";
  const searchable = rows.map((row) => fold(`${textOf(row, 0)} ${textOf(row, 1)}`));

  // A student who has no mark comes last, in either direction.
  function compareMarks(a, b, direction) {
    return a === "" || b === ""
      ? (a === "") - (b === "")
      : direction * (parseFloat(a) - parseFloat(b));
  }

  function sortBy(column, direction) {
    view.order = [column, direction];
    const compare =
      column < TEXT_COLUMNS ? (a, b) => direction * compareText(a, b) : compareMarks;
    const keyed = rows.map((row) => ({ row, key: textOf(row, column) }));
    keyed.sort((a, b) => compare(a.key, b.key, direction));
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[column].ariaSort = direction > 0 ? "ascending" : "descending";
    table.tBodies[0].replaceChildren();
    table.tBodies[0].append(...keyed.map(({ row }) => row));
  }

  function filter() {
    const words = fold(search.value).split(/\s+/);
    rows.forEach((row, i) => (row.hidden = !words.every((word) => searchable[i].includes(word))));
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("shown").value = `${shown} of ${rows.length}`;
  }

  function remember() {
    view.search = search.value;
    view.scroll = [table.parentNode.scrollLeft, table.parentNode.scrollTop];
    history.replaceState(view, "");
  }

  headings.forEach((heading, column) =>
    heading.addEventListener("click", () => sortBy(column, heading.ariaSort === "ascending" ? -1 : 1)));
  search.addEventListener("input", filter);
  ["input", "click", "hashchange"].forEach((event) => addEventListener(event, remember));
  search.value = view.search;
  filter();
  if (view.order) sortBy(...view.order);
  table.parentNode.scrollTo(...view.scroll);
})();

testPage(() => {
  const shown = () => texts("#marks tbody tr:not([hidden]) th");
  const sortBy = (title) => all("#marks button").find((b) => b.textContent === title).click();
  const searchFor = (text) => {
    document.getElementById("search").value = text;
    document.getElementById("search").dispatchEvent(new Event("input"));
  };

  check("the search and the order are back", shown(), ["Élève One", "Student Two", MARKUP, "Unreadable"]);
  check("the search is in its box", document.getElementById("search").value, "n");
  searchFor("");
  sortBy("Total");
  check("totals sort as numbers", shown(), [MARKUP, "Student Two", "Élève One", "Unreadable"]);
  sortBy("Total");
  check("no mark stays last", shown(), ["Élève One", "Student Two", MARKUP, "Unreadable"]);
  sortBy("q1");
  check("by question", shown(), ["Student Two", MARKUP, "Élève One", "Unreadable"]);
  sortBy("Student");
  check("by name", shown(), [MARKUP, "Élève One", "Student Two", "Unreadable"]);

  searchFor("one ELEVE");
  check("search ignores case, accents and order", shown(), ["Élève One"]);
  check("the count", texts("#shown"), ["1 of 4"]);
  searchFor("error unread");
  check("search by status", shown(), ["Unreadable"]);
  searchFor("");
  check("an empty search", shown().length, 4);

  check("the queue", texts(".queue th, .queue p > :first-child"), ["Unreadable", "Corrupt.", MARKUP, MARKUP]);
  check("a reason leads to its line", all(".queue p a").map((link) => link.hash),
    ["", "#file1-line1", "#file1-line1", "#q1"]);
  check("the answers", texts(".answers .prose"), [MARKUP]);
  check("the histogram", texts(".histogram b"), ["", "1", "1", "", "", "", "", "", "", "", "1"]);
  check("full marks have their own bar", texts(".histogram span").slice(-2), ["9", "10"]);
  check("success rates", texts(".questions .number b"), ["33%", "33%", "0%"]);
  check("failures", texts(".failures p").slice(0, 2), ["1 Memory error", "1 Fails “the last value counts”"]);
  check("nothing is cut", all("#marks tr > *").filter((cell) => cell.scrollWidth > cell.clientWidth).length, 0);

  searchFor("student");
  sortBy("Total");
  check("what Back will find", [history.state.search, history.state.order], ["student", [2, 1]]);
});

// As if the reader had come back from a student's page.
history.replaceState({ search: "n", order: [2, -1], scroll: [0, 0] }, "");

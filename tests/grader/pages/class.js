testPage(() => {
  const shown = () => texts("#marks tbody tr:not([hidden]) th");
  const sortBy = (title) => all("#marks button").find((b) => b.textContent === title).click();
  const searchFor = (text) => {
    document.getElementById("search").value = text;
    document.getElementById("search").dispatchEvent(new Event("input"));
  };

  check("the first order", shown(), [MARKUP, "Student Two", "Unreadable", "Élève One"]);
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

  check("the queue", texts(".queue th, .queue p"), ["Unreadable", "Corrupt.", MARKUP, MARKUP]);
  check("the answers", texts(".answers .prose"), [MARKUP]);
  check("the histogram", texts(".histogram b"), ["", "1", "1", "", "", "", "", "", "", "1"]);
  check("success rates", texts(".questions .number b"), ["33%", "33%", "0%"]);
  check("failures", texts(".failures p")[0], "2 Fails “the last value counts”");
});

testPage(() => {
  check("the pair", texts("#pairs tbody td").slice(0, 3), ["1", MARKUP, "Student Two"]);
  const [left, right] = all(".sides section").map((side) => side.getBoundingClientRect());
  check("side by side", left.top === right.top && left.right <= right.left, true);
  check("shared lines", all(".sides .lit").length > 50, true);
});

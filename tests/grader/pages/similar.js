testPage(() => {
  check("the pair", texts("#groups tbody th, #groups li"), ["1. A pair", MARKUP, "Student Two"]);
  const [left, right] = all(".sides section").map((side) => side.getBoundingClientRect());
  check("side by side", left.top === right.top && left.right <= right.left, true);
  check("shared lines", all(".sides .lit").length > 50, true);
});

testPage(() => {
  check("the name", texts("h1"), [MARKUP]);
  check("the mark", texts(".mark"), ["1 / 10"]);
  check("the teacher's comment", texts("#q1 > .advice .prose"), [MARKUP]);
  check("the dialogue", texts(".dialogue"), [`${MARKUP}\n`]);
  check("the source", texts(".listing > p"), [MARKUP]);
  check("the finding beside its line", texts(".lit + aside"), [`Memory error ${MARKUP}`]);
  check("both pictures load", all("#q2 img").map((image) => image.naturalWidth), [1, 1]);
  check("nothing is outside the page", all("a:not([href^='#'])").length, 0);

  const folded = () => all(".checks:not([open])").length;
  dispatchEvent(new Event("beforeprint"));
  check("checks are unfolded for print", folded(), 0);
  dispatchEvent(new Event("afterprint"));
  check("and folded again", folded(), 2);
});

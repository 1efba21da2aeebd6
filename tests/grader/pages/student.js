testPage(() => {
  check("the name", texts("h1"), [MARKUP]);
  check("the mark", texts(".mark"), ["1 / 10"]);
  check("the teacher's comment", texts("#q1 .comment .prose")[0], MARKUP);
  check("the dialogue", texts(".dialogue"), [`${MARKUP}\n`]);
  check("the source", texts(".listing > p"), [MARKUP]);
  check("what is beside the line", texts(".lit ~ aside"), [`Your teacher ${MARKUP}`, `Memory error ${MARKUP}`]);
  check("a comment on a line", texts("#q1 .comment .prose").slice(1), [MARKUP]);
  check("the reason's line", document.querySelector(all(".review a")[0].hash).textContent, MARKUP);
  check("what markers alone may read", document.body.innerText.includes("Marker One"), false);
  check("both pictures load", all("#q2 img").map((image) => image.naturalWidth), [200, 200]);
  check("where they differ", texts("#q2 figcaption")[2],
    "In red, where they differ: x from 50 to 59, y from 20 to 49");
  const row = all("canvas")[0].getContext("2d").getImageData(0, 30, 200, 1).data;
  check("which is painted red", [55, 150].map((x) => row[4 * x + 1] === 0), [true, false]);
  const grids = all(".grids")[0];
  check("a wide grid fits", grids.scrollWidth <= grids.clientWidth && grids.offsetHeight < 50, true);
  check("nothing is outside the page", all("a:not([href^='#'])").length, 0);

  const folded = () => all(".checks:not([open])").length;
  dispatchEvent(new Event("beforeprint"));
  check("checks are unfolded for print", folded(), 0);
  dispatchEvent(new Event("afterprint"));
  check("and folded again", folded(), 2);
});

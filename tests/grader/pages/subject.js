testPage(() => {
  const isCut = (element) => element.scrollWidth > element.clientWidth;
  check("it has tables", all("table").length > 0, true);
  check("nothing is cut", all("table, pre").filter(isCut).length, 0);
});

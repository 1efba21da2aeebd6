// Put at the top of a page under test. check() records each outcome in the document, where
// Chromium's --dump-dom shows it.
const record = (text) => document.documentElement.append(document.createComment(text));
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((element) => element.textContent);

function check(what, actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) {
    record(`FAILED ${what}: ${JSON.stringify(actual)}`);
  }
}

// The name that tests/grader/system/pages.c gives one student, and everything they wrote.
const MARKUP = `</script><img src=x onerror=alert(1)>"'&amp; {{exam}} #?%41`;

function testPage(body) {
  // Listening late lets the page's own listeners go first.
  addEventListener("DOMContentLoaded", () => addEventListener("load", () => {
    body();
    const anchors = all("a[href^='#']").map((link) => link.hash.slice(1));
    check("dead anchors", anchors.filter((id) => !document.getElementById(id)), []);
    check("markup from a student", all("img[src=x], [onerror]").length, 0);
    check("the page fits the window", document.documentElement.scrollWidth <= innerWidth, true);
    for (const link of all("a:not([href^='#'])")) {
      record(`LINK ${decodeURIComponent(link.pathname)} END`);
    }
    record("ALL CHECKS RAN");
  }));
}

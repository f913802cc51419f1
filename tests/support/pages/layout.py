"""What a member would stumble over on a narrow screen, as the browser lays a page out."""

NARROW_PHONE = {"width": 360, "height": 740}

_FAULTS = r"""() => {
  const faults = [], root = document.documentElement, range = document.createRange();
  const beyond = root.scrollWidth - root.clientWidth;
  if (beyond > 0) faults.push(`the page is ${beyond} px too wide`);
  for (const region of document.querySelectorAll(".scroll")) {
    const hidden = region.scrollWidth - region.clientWidth;
    if (hidden > 1) faults.push(`the table “${region.ariaLabel}” is ${hidden} px too wide`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const element = text.parentElement;
    // A sheet shortens what was called on purpose, and has it whole in its details.
    if (element.closest("code, pre, svg, textarea, .visually-hidden, .called") || !element.checkVisibility()) continue;
    const box = element.closest("th, td, .tile, .button, .four > div")?.getBoundingClientRect();
    for (const word of text.data.matchAll(/[\p{L}\p{N}]{2,}/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const [first, ...more] = range.getClientRects();
      const what = `“${word[0]}” in <${element.localName}>`;
      if (more.some((piece) => piece.top > first.top + 2)) faults.push(`${what} is broken`);
      else if (first && box?.width && first.right > box.right + 1) faults.push(`${what} sticks out`);
    }
  }
  return [...new Set(faults)];
}"""

_UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"


def layout_faults(page):
    """Sideways overflow and broken words, with every fold open."""
    page.evaluate(_UNFOLD)
    return page.evaluate(_FAULTS)

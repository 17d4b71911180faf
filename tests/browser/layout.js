// Lists what is wrong with the page as it is laid out now. `typed` is what users typed, such as names.
(typed) => {
  const faults = new Set();
  const root = document.documentElement;
  const note = (fault, text) => faults.add(`${fault}: ${text.trim().replace(/\s+/g, " ").slice(0, 50)}`);
  const seen = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen");
  // Nobody can scroll a television, or expects a sentence to scroll inside its own box.
  const television = document.querySelector(".page.television, .page.tv") && innerWidth > 1000;
  const scrolls = (box) => !television && box.matches(".scroll, :has(> table), details > .card, #queue, #pads");

  function checkText(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
    if (!text.width) return;
    if (size < 13.95 && node.parentElement.closest(".page.board")) note("under 14 px", node.data);
    // A grid or a flex column would give each name in a sentence a line of its own.
    const { display, flexDirection } = getComputedStyle(node.parentElement);
    const stacked = display.includes("grid") || (display.includes("flex") && flexDirection === "column");
    if (stacked && [node.previousSibling, node.nextSibling].some((one) => one?.localName === "bdi")) note("sentence in pieces", node.data);
    const isName = node.parentElement.closest('bdi[translate="no"]');
    for (let box = node.parentElement; box !== root; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.display === "contents" || style.display === "inline" && !(box instanceof SVGSVGElement)) continue;
      const edge = box.getBoundingClientRect();
      const across = Math.max(edge.left - text.left, text.right - edge.right) > 1.5;
      // A line's box is taller than its letters.
      const down = Math.max(edge.top - text.top, text.bottom - edge.bottom) > size * .3;
      if (style.overflowX !== "visible" || style.overflowY !== "visible") {
        if (scrolls(box) && style.overflowY !== "hidden") return;
        if (isName && style.textOverflow === "ellipsis" && (across || down)) {
          if (box.clientWidth < size) note("no room for a name", node.data);
          return;
        }
        if (across || down) return note("cut off", node.data);
      } else if ((across || down) && box !== document.body && style.backgroundColor !== "rgba(0, 0, 0, 0)") {
        return note("spills out", node.data);
      }
      if (style.position === "fixed") break;
    }
    if (text.left < -1 || text.right > innerWidth + 1 || (television && text.bottom > innerHeight + size * .3)) note("off the screen", node.data);
  }

  // A field's letters have no boxes, so they are measured apart.
  const ruler = document.createElement("canvas").getContext("2d");
  function checkField(field) {
    const text = field.selectedOptions ? field.selectedOptions[0]?.text : !field.value && field.placeholder;
    if (!text || typed.some((name) => text.includes(name))) return;
    const style = getComputedStyle(field);
    const { fontWeight, fontSize, fontFamily } = field.selectedOptions ? style : getComputedStyle(field, "::placeholder");
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    if (ruler.measureText(text).width > room + 1) note("cut off in a field", text);
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (texts.currentNode.data.trim() && seen(texts.currentNode.parentElement)) checkText(texts.currentNode);
  }
  [...document.querySelectorAll("select, input[placeholder]")].filter(seen).forEach(checkField);
  for (const target of [...document.querySelectorAll("button, .button, .round-button, select, summary, .toggle, nav a, .links a")].filter(seen)) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) note("under 44 px", target.ariaLabel ?? target.textContent);
  }
  for (const box of [root, ...document.querySelectorAll(".scroll")]) {
    if (box.scrollWidth > box.clientWidth) note("scrolls sideways", box.className);
  }
  return [...faults];
}

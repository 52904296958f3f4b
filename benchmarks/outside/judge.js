// Finds a page's visible controls in its DOM, and tells which one lies under a point.
() => {
  const NATIVE = "a[href], button, input, select, textarea, summary, [contenteditable=true]";
  const ROLES = "button link checkbox radio switch tab menuitem option combobox textbox slider";
  const MARKED = `${NATIVE}, [onclick], ${ROLES.split(" ").map((role) => `[role=${role}]`)}`;
  const cursor = (element) => getComputedStyle(element).cursor;

  // The hand is its own, and not inherited.
  function showsAHand(element) {
    const parent = element.parentElement;
    if (cursor(element) != "pointer" || parent.closest(`${NATIVE}, label`)) return false;
    const before = parent.style.cursor;
    parent.style.cursor = "default";
    const own = cursor(element) == "pointer";
    parent.style.cursor = before;
    return own;
  }

  // A label and its field are one control.
  const controlOf = new Map();
  for (const element of document.body.querySelectorAll("*")) {
    const field = element.matches("label") && element.control;
    if (field) controlOf.set(element, field);
    else if (element.matches(MARKED) || showsAHand(element)) controlOf.set(element, element);
  }

  function around(element) {
    while (element && !controlOf.has(element)) element = element.parentElement;
    return controlOf.get(element);
  }

  // A tenth of it, at least, is in view and on top.
  function isVisible(element) {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    const { x, y, width, height } = element.getBoundingClientRect();
    const shares = [0.1, 0.3, 0.5, 0.7, 0.9];
    const hits = shares.flatMap((across) =>
      shares.map((down) => document.elementFromPoint(x + width * across, y + height * down)));
    const own = hits.filter((hit) => around(hit) == controlOf.get(element));
    return Math.min(width, height) > 3 && own.length > 2;
  }

  const shown = [...controlOf.keys()].filter(isVisible).map((element) => controlOf.get(element));
  const controls = [...new Set(shown)].filter((control) => !control.disabled);
  let pointed;
  addEventListener("mousemove", (event) => (pointed = event.target), true);
  return {
    described: controls.map((control) => control.outerHTML.replace(/\s+/g, " ").slice(0, 160)),
    pointed: () => controls.indexOf(around(pointed)),
    // For each control, the places that lie in its box: first those at which it is on top.
    holding: (places) => controls.map((control) => {
      const boxes = [control, ...(control.labels ?? [])].map((e) => e.getBoundingClientRect());
      const isIn = ([x, y]) => boxes.some((b) => b.x <= x && x < b.right && b.y <= y && y < b.bottom);
      const isOnTop = (number) => around(document.elementFromPoint(...places[number])) == control;
      const numbers = [...places.keys()].filter((number) => isIn(places[number]));
      return numbers.sort((one, other) => isOnTop(other) - isOnTop(one));
    }),
  };
};

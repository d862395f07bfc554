// Let a tap enlarge a figure that had to shrink, and mark whatever scrolls sideways.
"use strict";
{
  const SCROLLERS = "div.math, span.math, .table-wrapper, .highlight pre";
  const READABLE = 0.85; // down to this scale, a figure's labels are 12 pixels high

  function markCut(box) {
    const spare = box.scrollWidth - box.clientWidth; // a few pixels are only an italic's overhang
    box.classList.toggle("more-left", spare > 3 && box.scrollLeft > 3);
    box.classList.toggle("more-right", spare - box.scrollLeft > 3);
  }

  function makeEnlargeable(figure) {
    const box = figure.querySelector(".picture"), image = box.querySelector("img");
    const button = Object.assign(document.createElement("button"), { className: "enlarge" });
    const setLarge = (large) => {
      figure.classList.toggle("large", large);
      button.textContent = large ? "Swipe sideways for the rest. Tap to shrink" : "Tap to enlarge";
    };
    const toggle = (across) => {
      setLarge(figure.matches(".shrunk:not(.large)"));
      box.scrollLeft = across * box.scrollWidth - box.clientWidth / 2; // the tapped spot stays in view
    };
    figure.style.setProperty("--width", `${image.getAttribute("width")}px`);
    setLarge(false);
    box.after(button);
    button.addEventListener("click", () => toggle(0));
    image.addEventListener("click", (event) => toggle(event.offsetX / image.clientWidth));
    new ResizeObserver(() => {
      const shrunk = box.clientWidth < READABLE * image.getAttribute("width");
      figure.classList.toggle("shrunk", shrunk);
      if (!shrunk) setLarge(false);
    }).observe(box);
  }

  function watchScrollers() {
    for (const box of document.querySelectorAll(SCROLLERS)) {
      new ResizeObserver(() => markCut(box)).observe(box); // also when its fold opens
      box.addEventListener("scroll", () => markCut(box), { passive: true });
    }
  }

  /** A line may break after a formula, which would leave its comma to start the next. */
  function keepPunctuation(formula) {
    const next = formula.nextSibling, mark = next?.nodeValue?.match(/^[,.;:?)]+/)?.[0];
    if (!mark) return;
    const whole = Object.assign(document.createElement("span"), { className: "unbroken" });
    formula.before(whole);
    whole.append(formula, mark);
    next.deleteData(0, mark.length);
  }

  document.querySelectorAll("span.math").forEach(keepPunctuation);
  document.querySelectorAll("figure.plot").forEach(makeEnlargeable);
  // A formula has its width only once it is typeset.
  addEventListener("load", () => Promise.resolve(window.MathJax?.startup?.promise).finally(watchScrollers));
}

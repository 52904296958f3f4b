// What the libraries' pages have in common: their data, and a place to draw in.

export const countries = [...Array(300).keys()].map((n) => `Land ${n}`).concat("Nigeria", "Niger");
export const flours = ["Spelt", "Rye", "Dark rye", "Barley"];
export const colours = ["dark red", "red", "blue", "green"];

// A search as a server would answer it: late.
export function findCities(words) {
  const all = ["Bergen", "Berlin", "Bern", "Oslo"];
  const found = all.filter((city) => words && city.toLowerCase().startsWith(words.toLowerCase()));
  return new Promise((resolve) => setTimeout(resolve, 700, found));
}

export function draw(html = "") {
  const main = document.createElement("main");
  main.style.cssText = "margin: 16px; width: 760px";
  main.innerHTML = html;
  document.body.insertAdjacentHTML("beforeend", "<button style='position: fixed; right: 9px; top: 9px'>Save</button>");
  return document.body.appendChild(main);
}

export const anyShown = (selector) =>
  [...document.querySelectorAll(selector)].some((e) => e.checkVisibility({ visibilityProperty: true }));

import { useState } from "react";
import { createRoot } from "react-dom/client";
import { anyShown, draw } from "./shared.js";

// The values that the library has handed to the application, and a setter for each.
export function useValues(initial, lists) {
  const [values, setValues] = useState(initial);
  window.state = () => ({ ...values, open: anyShown(lists) });
  return [values, (name, value) => setValues((old) => ({ ...old, [name]: value }))];
}

export function show(form) {
  const main = draw();
  main.style.cssText += "display: grid; grid-template-columns: 1fr 1fr; gap: 20px";
  createRoot(main).render(form);
}

import "bootstrap";
import "bootstrap/dist/css/bootstrap.css";
import { anyShown, draw, flours } from "./shared.js";

const dropdown = (id, label, names) => `<div class="dropdown my-3">
  <button id=${id} class="btn btn-secondary dropdown-toggle" data-bs-toggle=dropdown aria-expanded=false>${label}</button>
  <ul class=dropdown-menu>${names.map((name) => `<li><a class=dropdown-item href=#>${name}</a>`).join("")}</ul></div>`;

draw(`${dropdown("actions", "Actions", ["Rename", "Archive"])}${dropdown("flour", "Spelt", flours)}
  <label for=size>Size</label><select id=size class=form-select><option>Small<option>Large</select>
  <div class="form-check form-switch my-3"><input class=form-check-input type=checkbox role=switch id=light>
  <label class=form-check-label for=light>Porch light</label></div>
  <input type=checkbox class=btn-check id=gift checked><label class="btn btn-outline-primary" for=gift>Gift</label>
  <button id=bold class="btn btn-outline-primary" data-bs-toggle=button aria-pressed=false>Bold</button>`);

let command = null;
actions.nextElementSibling.onclick = (event) => { command = event.target.textContent; };
flour.nextElementSibling.onclick = (event) => { flour.textContent = event.target.textContent; };
window.state = () => ({
  command, flour: flour.textContent, size: size.value, light: light.checked, gift: gift.checked,
  bold: bold.classList.contains("active"), open: anyShown(".dropdown-menu"),
});

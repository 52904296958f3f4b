import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { draw } from "./shared.js";

const settings = {
  Due: { allowInput: true, minDate: "2033-01-01", maxDate: "2033-06-20" },
  Arrival: { defaultDate: "2031-01-15", maxDate: "2033-06-20" },
  Departure: { defaultDate: "15.01.2031", dateFormat: "d.m.Y", monthSelectorType: "static" },
};
const main = draw(Object.keys(settings).map((label) => `<p><label>${label} <input></label>`).join(""));
const pickers = Object.entries(settings).map(([label, options], n) =>
  [label.toLowerCase(), flatpickr(main.querySelectorAll("input")[n], options)]);
const day = (date) => (date ? flatpickr.formatDate(date, "Y-m-d") : null);
window.state = () => ({
  ...Object.fromEntries(pickers.map(([name, picker]) => [name, day(picker.selectedDates[0])])),
  open: pickers.some(([, picker]) => picker.isOpen),
});

import $ from "jquery";
import select2 from "select2";
import "select2/dist/css/select2.css";
import { anyShown, colours, countries, draw, findCities, flours } from "./shared.js";

select2(window, $);
const field = (label, names, more = "") => `<p><label for=${label.toLowerCase()}>${label}</label>
  <select id=${label.toLowerCase()} style="width: 260px" ${more}>${names.map((n) => `<option>${n}`).join("")}</select>`;

draw(field("Flour", flours) + field("Country", ["Choose", ...countries]) + field("Colours", colours, "multiple")
  + field("City", ["Anywhere"]) + field("Tags", [], "multiple"));
$("#flour").select2({ minimumResultsForSearch: Infinity });
$("#country").select2();
$("#colours").val(["blue"]).select2();
$("#tags").select2({ tags: true });
$("#city").select2({
  minimumInputLength: 2,
  ajax: {
    transport: ({ data }, done) => {
      findCities(data.term).then((found) => done({ results: found.map((id) => ({ id, text: id })) }));
    },
  },
});
window.state = () => ({
  ...Object.fromEntries([...$("select")].map((select) => [select.id, $(select).val()])),
  open: anyShown(".select2-dropdown"),
});

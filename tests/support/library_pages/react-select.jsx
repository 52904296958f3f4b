import Select from "react-select";
import AsyncSelect from "react-select/async";
import CreatableSelect from "react-select/creatable";
import { show, useValues } from "./react.js";
import { colours, countries, findCities, flours } from "./shared.js";

const options = (names) => names.map((name) => ({ value: name, label: name }));

function Form() {
  const [, set] = useValues(
    { flour: "Spelt", country: null, colours: ["blue"], city: null, tags: [] }, "[role=listbox]",
  );
  const field = (label, Kind, more) => {
    const name = label.toLowerCase();
    const changed = (chosen) => set(name, chosen?.map?.((one) => one.value) ?? chosen?.value ?? null);
    return <div><label htmlFor={name}>{label}</label><Kind inputId={name} onChange={changed} {...more} /></div>;
  };
  return (
    <>
      {field("Flour", Select, { options: options(flours), defaultValue: options(flours)[0], isSearchable: false })}
      {field("Country", Select, { options: options(countries) })}
      {field("Colours", Select, { options: options(colours), defaultValue: options(["blue"]), isMulti: true })}
      {field("City", AsyncSelect, { loadOptions: (words) => findCities(words).then(options) })}
      {field("Tags", CreatableSelect, { isMulti: true })}
    </>
  );
}

show(<Form />);

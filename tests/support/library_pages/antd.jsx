import { AutoComplete, Button, Checkbox, DatePicker, Dropdown, Form, Select, Switch } from "antd";
import { useState } from "react";
import { show, useValues } from "./react.js";
import { colours, countries, findCities, flours } from "./shared.js";

const options = (names) => names.map((value) => ({ value }));
const commands = [
  { key: "Rename", label: "Rename" },
  { key: "Export", label: "Export", children: ["PDF", "CSV"].map((key) => ({ key, label: key })) },
];

function Page() {
  const initial = { flour: "Spelt", country: null, land: null, colours: ["blue"], tags: [], city: "",
    light: false, gift: true, due: null, arrival: null, command: null };
  const [values, set] = useValues(initial, ".ant-select-dropdown, .ant-picker-dropdown, .ant-dropdown");
  const [cities, setCities] = useState([]);
  const changed = (fields) =>
    Object.entries(fields).forEach(([name, value]) => set(name, value?.format?.("YYYY-MM-DD") ?? value));
  const item = (label, name, control, more) => <Form.Item label={label} name={name} {...more}>{control}</Form.Item>;
  return (
    <Form component={false} initialValues={initial} onValuesChange={changed}>
      {item("Flour", "flour", <Select options={options(flours)} />)}
      {item("Country", "country", <Select showSearch options={options(countries)} />)}
      {item("Land", "land", <Select options={options(countries.slice(0, 30))} />)}
      {item("Colours", "colours", <Select mode="multiple" options={options(colours)} />)}
      {item("Tags", "tags", <Select mode="tags" />)}
      {item("City", "city", <AutoComplete options={options(cities)} onSearch={(w) => findCities(w).then(setCities)} />)}
      {item("Porch light", "light", <Switch />)}
      {item("", "gift", <Checkbox>Gift</Checkbox>, { valuePropName: "checked" })}
      {item("Due", "due", <DatePicker />)}
      {item("Arrival", "arrival", <DatePicker inputReadOnly />)}
      <Dropdown menu={{ items: commands, onClick: ({ key }) => set("command", key) }}>
        <Button>Actions</Button>
      </Dropdown>
    </Form>
  );
}

show(<Page />);

import {
  Autocomplete, Button, Checkbox, FormControlLabel, Menu, MenuItem, Switch, TextField,
} from "@mui/material";
import { DatePicker, LocalizationProvider, MobileDatePicker } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import dayjs from "dayjs";
import { useState } from "react";
import { show, useValues } from "./react.js";
import { colours, countries, findCities, flours } from "./shared.js";

const items = (names) => names.map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>);

function Form() {
  const [values, set] = useValues(
    { flour: "Spelt", colours: ["blue"], country: null, city: null, tags: ["blue"], light: false,
      gift: true, town: "", due: null, arrival: "2031-01-15", command: null },
    "[role=listbox], [role=menu], [role=dialog]",
  );
  const [cities, setCities] = useState([]);
  const [anchor, setAnchor] = useState(null);
  const field = (label) => (parts) => <TextField {...parts} label={label} />;
  const day = (name) => (date) => set(name, date && date.format("YYYY-MM-DD"));
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <TextField select label="Flour" value={values.flour} onChange={(e) => set("flour", e.target.value)}>
        {items(flours)}
      </TextField>
      <TextField select label="Colours" slotProps={{ select: { multiple: true } }} value={values.colours}
        onChange={(e) => set("colours", e.target.value)}>
        {items(colours)}
      </TextField>
      <Autocomplete options={countries} renderInput={field("Country")} onChange={(_, v) => set("country", v)} />
      <Autocomplete options={cities} filterOptions={(all) => all} renderInput={field("City")}
        onInputChange={(_, words) => findCities(words).then(setCities)} onChange={(_, v) => set("city", v)} />
      <Autocomplete multiple options={colours} value={values.tags} renderInput={field("Tags")}
        onChange={(_, v) => set("tags", v)} />
      <div>
        <FormControlLabel label="Porch light" control={<Switch onChange={(_, on) => set("light", on)} />} />
        <FormControlLabel label="Gift" control={<Checkbox defaultChecked onChange={(_, on) => set("gift", on)} />} />
      </div>
      <Autocomplete freeSolo options={countries} renderInput={field("Town")} sx={{ gridColumn: "1 / 3" }}
        onInputChange={(_, words) => set("town", words)} />
      <DatePicker label="Due" desktopModeMediaQuery="@media all" onChange={day("due")} />
      <MobileDatePicker label="Arrival" defaultValue={dayjs("2031-01-15")} onAccept={day("arrival")} />
      <Button onClick={(e) => setAnchor(e.currentTarget)}>Actions</Button>
      <Menu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(null)}>
        {["Rename", "Archive"].map((name) => (
          <MenuItem key={name} onClick={() => { set("command", name); setAnchor(null); }}>{name}</MenuItem>
        ))}
      </Menu>
    </LocalizationProvider>
  );
}

show(<Form />);

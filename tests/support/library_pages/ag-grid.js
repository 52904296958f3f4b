import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { anyShown, draw, flours } from "./shared.js";

ModuleRegistry.registerModules([AllCommunityModule]);
const order = (n) => ({ order: `A-${1001 + n}`, firm: `Firm ${n}`, flour: "Spelt", paid: false });
const rows = [...Array(200).keys()].map(order);
const grid = createGrid(draw("<div style='height: 400px'></div>").firstChild, {
  rowData: rows,
  defaultColDef: { editable: true, width: 170 },
  columnDefs: [
    { field: "order", editable: false },
    { field: "firm" },
    { field: "flour", cellEditor: "agSelectCellEditor", cellEditorParams: { values: flours } },
    { field: "paid" },
  ],
});
// The cells that differ from what they were.
window.state = () => ({
  ...Object.fromEntries(rows.flatMap((row, n) => Object.entries(row)
    .filter(([column, value]) => value !== order(n)[column])
    .map(([column, value]) => [`${row.order} ${column}`, value]))),
  open: grid.getEditingCells().length > 0 || anyShown(".ag-select-list"),
});

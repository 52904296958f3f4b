import Quill from "quill";
import "quill/dist/quill.snow.css";
import { anyShown, draw } from "./shared.js";

draw("<p>Message</p><div id=editor style='height: 200px'><p>old <b>words</b></p><p>and more</p></div>");
const quill = new Quill("#editor", { theme: "snow" });
window.state = () => ({
  text: quill.getText(), formats: quill.getFormat(quill.getLength() - 1), open: anyShown(".ql-picker-options"),
});

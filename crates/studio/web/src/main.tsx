import { render } from "preact";
import "./ui/theme.css";
import "./ui/controls.css";
import { connect } from "./server/link";
import { Studio } from "./shell/Studio";

connect();
render(<Studio />, document.body);

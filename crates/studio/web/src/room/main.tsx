import { render } from "preact";
import "../ui/theme.css";
import "../ui/controls.css";
import { Room } from "./Room";
import { connect } from "./seat";

connect();
render(<Room />, document.body);

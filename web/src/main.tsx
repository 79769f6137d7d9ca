import { render } from "preact";
import { App } from "./App";
import { theme } from "./memory";

const applyTheme = () => document.documentElement.setAttribute("data-theme", theme.get());
theme.listeners.add(applyTheme);
applyTheme();

render(<App />, document.body);

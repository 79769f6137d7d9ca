import { render } from "preact";
import { App } from "./App";
import { keepInStep } from "./keyring/keyring";
import { renewPush } from "./keyring/push";
import { theme } from "./memory";

const applyTheme = () => document.documentElement.setAttribute("data-theme", theme.get());
theme.listeners.add(applyTheme);
applyTheme();

render(<App />, document.body);

keepInStep();
renewPush().catch(() => {}); // the subscription that the server has may still be good

import { render } from "preact";
import { App } from "./App";
import { keepInStep } from "./keyring/keyring";
import { renewPush } from "./keyring/push";
import { theme } from "./memory";
import { guardDoubleClicks } from "./ui/doubleClick";

const applyTheme = () => document.documentElement.setAttribute("data-theme", theme.get());
theme.listeners.add(applyTheme);
applyTheme();

guardDoubleClicks();
render(<App />, document.body);

keepInStep();
renewPush().catch(() => {}); // the subscription that the server has may still be good

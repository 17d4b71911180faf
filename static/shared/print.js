// A button marked data-print opens the browser's dialog for printing.
import { Page } from "./page.js";

Page.on("click", "[data-print]", () => window.print());

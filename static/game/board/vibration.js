// Lets a tap be felt, on a phone that can vibrate. iPhones cannot.
import { Page } from "../../shared/page.js";

// Captured, since each pattern cuts the last one short, and a round's must be the last.
document.addEventListener("click", ({ target }) => target.closest?.("#round button, #undoing button") && navigator.vibrate?.(12), true);
Page.on("submit", "#round", () => navigator.vibrate?.([12, 50, 24]));

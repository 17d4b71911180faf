// The scripts that every page runs. Those that act on the same event do so in this order.
import "./page.js";
import "./double-taps.js";
import "./menus.js";
import "./drafts.js";
import "./going-back.js";
import "../game/rounds.js";
import "./forms.js";
import "./live.js";
import "./queue-view.js";

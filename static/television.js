// What a television runs. Its bundle keeps the styles of a hall off a board's first load.
import "./shared/every-page.js";
import "./game/board/moments.js";
import "./game/board/awake.js";
import "./game/television/results.js";

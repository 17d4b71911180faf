// What a board runs. It has a bundle of its own, to be quick on the first visit of a watcher.
import "./shared/every-page.js";
import "./game/board/taps.js";
import "./game/board/facing.js";
import "./game/board/moments.js";
import "./game/board/awake.js";
import "./game/board/vibration.js";
import "./money/picture.js";

// What every page but a board runs.
import "./shared/every-page.js";
import "./shared/unqueued-forms.js";
import "./shared/typing.js";
import "./shared/copy.js";
import "./shared/downloads.js";
import "./shared/print.js";
import "./calculator/calculator.js";
import "./game/marks.js";
import "./game/showdown.js";
import "./money/picture.js";
import "./results/results.js";
import "./setup/draft.js";
import "./table/time-zone.js";

// What the app's pages need only on a phone that is its own server.
import "./backup.js";
import "./file.js";
import "./uploads.js";
import "./wake.js";

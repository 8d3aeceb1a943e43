// Runs the page that has its one lesson built in.

import { decoded } from "./decoding.js";
import { element } from "./helpers.js";
import { Player } from "./player.js";

new Player(await decoded(JSON.parse(element("lesson").textContent)));

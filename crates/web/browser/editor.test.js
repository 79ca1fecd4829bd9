// One process runs all the tests, so that they share a browser.

import { after } from "node:test";

import "./basics.js";
import "./lost-work.js";
import "./ease.js";
import "./keeping.js";
import "./walk.js";
import "./rules.js";
import "./solids.js";
import "./apart.js";
import "./tables.js";
import "./mines.js";
import "./speed.js";

import { stop } from "./harness.js";

after(stop);

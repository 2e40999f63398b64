// One browser serves every file of tests, since each file named here would start its own.

import "./playing.js";
import "./keeping.js";
import "./sharing.js";

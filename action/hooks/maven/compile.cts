// Runs before the team's command, and tells the extension where Node is.
const { writeFileSync }: typeof import("node:fs") = require("node:fs");

writeFileSync(`${__dirname}/node-path`, process.execPath);

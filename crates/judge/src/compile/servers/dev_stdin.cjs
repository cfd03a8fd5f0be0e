// Solutions read their input from "/dev/stdin", which Windows lacks.
const fs = require("fs");
const read = fs.readFileSync;
fs.readFileSync = (file, ...rest) => read(file === "/dev/stdin" ? 0 : file, ...rest);
require("module").syncBuiltinESMExports();

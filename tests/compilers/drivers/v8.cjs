// Prints the first error that V8 finds in each file. Nothing is run.

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const asModule = (text) => new vm.SourceTextModule(text);
const asCommonJs = (text) => vm.compileFunction(text);

// As in Node.js, a .js file may be either.
const READINGS = { ".mjs": [asModule], ".cjs": [asCommonJs], ".js": [asModule, asCommonJs] };

function errorOf(read, text) {
  try {
    read(text);
    return null;
  } catch (error) {
    return error.message;
  }
}

for (const file of process.argv.slice(2)) {
  const text = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  const errors = READINGS[path.extname(file)].map((read) => errorOf(read, text));
  if (!errors.includes(null)) {
    console.log(`${file}\t${errors[0]}`);
  }
}

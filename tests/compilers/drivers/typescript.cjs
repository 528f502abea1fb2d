// Prints the syntax errors and early errors that the TypeScript compiler finds in each file.
// The first argument is the folder of the compiler.

const [library, ...files] = process.argv.slice(2);
const ts = require(library);

const OPTIONS = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  // Scripts would share their top-level names.
  moduleDetection: ts.ModuleDetectionKind.Force,
  jsx: ts.JsxEmit.Preserve,
  allowJs: true,
  checkJs: true,
  noEmit: true,
  noResolve: true,
  lib: ["lib.es2022.d.ts"],
  types: [],
};

// The checker reports early errors among hundreds of kinds of type error, so here those that count are listed.
const EARLY_ERRORS = new Set([
  ...[2300, 2323, 2393, 2395, 2440, 2451, 2480, 2492, 2528, 2567], // A name is declared twice.
  ...[2357, 2364, 2406, 2487, 2588, 2632, 2701, 2703], // It cannot be assigned to or deleted.
  ...[2777, 2778, 2779, 2780, 2781], // An optional chain is assigned to.
  ...[2335, 2337, 2466, 2523, 2524, 2660, 2815, 2852], // `super`, `yield`, `await` or `arguments` is out of place.
  ...[2448, 2449], // A name is used before its declaration.
  ...[2462, 2566], // A rest element is malformed.
  2657, // JSX has two roots.
  5076, // `??` is mixed with `||` or `&&`.
]);
// These are numbered like errors of grammar, but are about types.
const TYPE_ERRORS = new Set([1238, 1239, 1240, 1241, 1320, 1345, 1360, 18004, 18046, 18047, 18048, 18049, 18050]);

function isEarlyError({ code }) {
  const isGrammar = code < 2000 || (code >= 17000 && code < 19000);
  return EARLY_ERRORS.has(code) || (isGrammar && !TYPE_ERRORS.has(code));
}

const program = ts.createProgram(files, OPTIONS);
for (const file of files) {
  const source = program.getSourceFile(file);
  const syntaxErrors = program.getSyntacticDiagnostics(source);
  const earlyErrors = program.getSemanticDiagnostics(source).filter(isEarlyError);
  for (const error of [...syntaxErrors, ...earlyErrors]) {
    const [message] = ts.flattenDiagnosticMessageText(error.messageText, "\n").split("\n");
    console.log(`${file}\tTS${error.code}: ${message}`);
  }
}

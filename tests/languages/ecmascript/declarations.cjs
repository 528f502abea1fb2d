// Prints, for each file, every use of a variable or a type with the offsets of its declarations, as JSON.
// Usage: node declarations.cjs PATH_OF_TYPESCRIPT FILE...
const [library, ...paths] = process.argv.slice(2);
const ts = require(library);
const fs = require("fs");

const OPTIONS = { noLib: true, noResolve: true, types: [], target: 99, jsx: 1, moduleDetection: 3 };

function isUse(node) {
  const parent = node.parent;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isExportSpecifier(parent)) {
    return !parent.parent.parent.moduleSpecifier && node === (parent.propertyName ?? parent.name);
  }
  if (parent.tagName === node) return !/^[a-z]|-/.test(node.text);
  if ([parent.name, parent.propertyName, parent.label, parent.namespace].includes(node)) return false;
  if (ts.isQualifiedName(parent) && parent.right === node) return false;
  const whole = ts.findAncestor(parent, (above) => !ts.isQualifiedName(above));
  if (ts.isImportTypeNode(whole)) return false;
  return !["", "this", "const", "undefined"].includes(node.text);
}

function symbolOf(node, checker) {
  const parent = node.parent;
  if (ts.isShorthandPropertyAssignment(parent) && parent.name === node) {
    return checker.resolveName(node.text, node, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, false);
  }
  if (ts.isExportSpecifier(parent)) return checker.resolveName(node.text, node, ts.SymbolFlags.All, false);
  return checker.getSymbolAtLocation(node);
}

function usesIn(path) {
  // In a JavaScript file the checker also takes assignments and JSDoc for declarations.
  const name = /\.[cm]?ts$/.test(path) ? "a.ts" : "a.tsx";
  // Offsets are to count characters, not UTF-16 units.
  const text = fs.readFileSync(path, "utf8").replace(/[\u{10000}-\u{10ffff}]/gu, "x");
  const file = ts.createSourceFile(name, text, { languageVersion: 99, setExternalModuleIndicator: asModule }, true);
  const host = { ...ts.createCompilerHost(OPTIONS), getSourceFile: () => file };
  const checker = ts.createProgram([name], OPTIONS, host).getTypeChecker();
  const uses = {};
  function visit(node) {
    if (ts.isIdentifier(node) && isUse(node)) {
      const declarations = symbolOf(node, checker)?.declarations ?? [];
      const names = declarations.filter((one) => one.name && !ts.isBinaryExpression(one.parent));
      uses[node.getStart()] = [node.text, names.map((one) => one.name.getStart())];
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
  return uses;
}

function asModule(file) {
  file.externalModuleIndicator = true;
}

console.log(JSON.stringify(Object.fromEntries(paths.map((path) => [path, usesIn(path)]))));

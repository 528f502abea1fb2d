// A program that prints the trees of the TypeScript compiler, in the form that tests/oracle/trees.py describes.
// Its one argument is the folder of the `typescript` package.

const readline = require("node:readline");
const ts = require(process.argv[2]);

const Kind = ts.SyntaxKind;
const KIND_NAMES = new Map(
  Object.entries(Kind)
    .filter(([name]) => !/^(First|Last)/.test(name))
    .map(([name, number]) => [number, name]),
);
const LINKS = new Set([
  Kind.PropertyAccessExpression,
  Kind.ElementAccessExpression,
  Kind.CallExpression,
  Kind.NonNullExpression,
]);
const BODIES = new Set(["thenStatement", "elseStatement", "statement"]);
const OUTER_MODIFIERS = new Set([Kind.ExportKeyword, Kind.DefaultKeyword]);
const INCREMENTS = new Set([Kind.PlusPlusToken, Kind.MinusMinusToken]);
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
// Outside the ranges of grammar errors: a name declared twice, a bad assignment target, and `??` mixed with `||`.
const EARLY_ERRORS = new Set([2300, 2451, 2364, 2777, 2779, 5076]);
// In those ranges, but about types: "Object is possibly undefined" and the like.
const TYPE_ERRORS = new Set([1345, 18046, 18047, 18048, 18049, 18050, 18004]);

/** A function from UTF-16 offsets in the text to offsets in characters. */
function characterOffsets(text) {
  const pairs = [...text.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map((match) => match.index);
  return (offset) => offset - pairs.filter((index) => index < offset).length;
}

function isLiteral(node) {
  return node.kind >= Kind.FirstLiteralToken && node.kind <= Kind.LastTemplateToken;
}

function isDirective(node) {
  const canHaveDirectives = ts.isSourceFile(node.parent) || ts.isFunctionBlock(node.parent);
  if (!canHaveDirectives || !ts.isPrologueDirective(node)) return false;
  const siblings = node.parent.statements;
  return siblings.slice(0, siblings.indexOf(node)).every(ts.isPrologueDirective);
}

function isProperty(node) {
  const owner = node.parent;
  const hasKey = ts.isPropertyAccessExpression(owner) || ts.isPropertyAssignment(owner) || ts.isJsxAttribute(owner);
  return hasKey && owner.name === node;
}

function kindOf(node) {
  if (ts.isIdentifier(node) && isProperty(node)) return "Property";
  if (ts.isIdentifier(node) && node.text === "arguments") return "Arguments";
  if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node)) return "Spread";
  if (ts.isAsExpression(node) && ts.isConstTypeReference(node.type)) return "AsConst";
  if (ts.isExpressionStatement(node) && isDirective(node)) return "Preamble";
  if (ts.isAssignmentExpression(node) || INCREMENTS.has(node.operator)) return "Assignment";
  return KIND_NAMES.get(node.kind);
}

/** Whatever a node says that is not in its children. */
function valueOf(node) {
  // JSX drops white space that has a line break in it, and joins the lines with one space.
  if (ts.isJsxText(node)) return node.text.replace(/^\s*\n\s*|\s*\n\s*$/g, "").replace(/\s*\n\s*/g, " ");
  if (ts.isMemberName(node) || isLiteral(node)) return node.text;
  if (ts.isVariableDeclarationList(node)) return String(node.flags & ts.NodeFlags.BlockScoped);
  if (ts.isPostfixUnaryExpression(node)) return `postfix ${ts.tokenToString(node.operator)}`;
  if (node.isTypeOnly) return "type";
  return ts.tokenToString(node.operator ?? node.token ?? node.keywordToken) ?? "";
}

function isLayout(node) {
  return ts.isEmptyStatement(node) || (ts.isJsxText(node) && node.containsOnlyTriviaWhiteSpaces);
}

/** Turns the nodes of one source file into plain nodes. */
class Converter {
  constructor(file) {
    this.file = file;
    this.offset = characterOffsets(file.text);
    this.literals = [];
  }

  plain(kind, value, node, fields) {
    const start = ts.isJsxText(node) ? node.pos : node.getStart(this.file);
    return [kind, value, this.offset(start), this.offset(node.end), fields];
  }

  convert(node) {
    if (ts.isParenthesizedTypeNode(node)) return this.convert(node.type);
    if (ts.isParenthesizedExpression(node)) return this.parenthesized(node);
    if (isLiteral(node)) this.literals.push(node);
    const converted = this.plain(kindOf(node), valueOf(node), node, this.fields(node));
    const isExported = node.modifiers?.some((modifier) => OUTER_MODIFIERS.has(modifier.kind));
    return isExported ? this.exported(node, converted) : converted;
  }

  parenthesized(node) {
    const inner = this.convert(node.expression);
    const isHead = LINKS.has(node.parent.kind) && node.parent.expression === node;
    const endsChain = isHead && ts.isOptionalChain(ts.skipOuterExpressions(node));
    return endsChain ? this.plain("ChainEnd", "", node, { expression: [inner] }) : inner;
  }

  /** A declaration inside an `Export` node, as the language's grammar has it. The compiler makes `export` a modifier. */
  exported(node, [kind, value, start, end, fields]) {
    const count = node.modifiers.findLastIndex((modifier) => OUTER_MODIFIERS.has(modifier.kind)) + 1;
    const modifiers = fields.modifiers.splice(0, count);
    if (fields.modifiers.length === 0) delete fields.modifiers;
    const innerStart = ts.skipTrivia(this.file.text, node.modifiers[count - 1].end);
    const declaration = [[kind, value, this.offset(innerStart), end, fields]];
    return ["Export", "", start, end, { modifiers, declaration }];
  }

  fields(node) {
    const fields = {};
    const add = (child) => {
      const key = Object.keys(node).find((name) => node[name] === child);
      const isBraced = BODIES.has(key) && ts.isBlock(child);
      const children = isBraced ? child.statements : [child].flat();
      const converted = children.filter((each) => !isLayout(each)).map((each) => this.convert(each));
      const name = key === "expression" && LINKS.has(node.kind) ? "head" : key;
      if (converted.length > 0) fields[name] = converted;
    };
    ts.forEachChild(node, add, add);
    return fields;
  }

  /** The comments, which are whatever looks like one outside the literals that `convert` met. */
  comments() {
    const text = this.file.text;
    const spans = this.literals.map((node) => [ts.isJsxText(node) ? node.pos : node.getStart(this.file), node.end]);
    spans.sort(([a], [b]) => a - b);
    const found = [];
    let position = 0;
    for (const [start, end] of [...spans, [text.length, text.length]]) {
      for (const match of text.slice(position, start).matchAll(COMMENT)) {
        found.push([this.offset(position + match.index), match[0]]);
      }
      position = end;
    }
    return found;
  }
}

function plainError({ file, start, messageText }) {
  return [file.getLineAndCharacterOfPosition(start).line + 1, ts.flattenDiagnosticMessageText(messageText, " ")];
}

function isEarlyError({ code }) {
  const isGrammar = code < 2000 || (code >= 17000 && code < 19000);
  return EARLY_ERRORS.has(code) || (isGrammar && !TYPE_ERRORS.has(code));
}

/** The errors that the parser leaves to the checker and that do not depend on types. */
function compileErrors(file) {
  const options = { allowJs: true, checkJs: true, noLib: true, noResolve: true, types: [] };
  Object.assign(options, { target: ts.ScriptTarget.Latest, module: ts.ModuleKind.Preserve, jsx: ts.JsxEmit.Preserve });
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file };
  const program = ts.createProgram([file.fileName], options, host);
  return program.getSemanticDiagnostics(file).filter(isEarlyError).map(plainError);
}

function answer({ name, text, compile }) {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const file = ts.createSourceFile(name, text, options, true);
  const errors = file.parseDiagnostics.map(plainError);
  if (errors.length > 0) return { errors };
  if (compile) return { errors: compileErrors(file) };
  const converter = new Converter(file);
  return { errors, tree: converter.convert(file), comments: converter.comments() };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(answer(JSON.parse(line))));
});

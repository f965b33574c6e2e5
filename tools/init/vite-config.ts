/** Adds the plugin to a Vite config by inserting text, and only where it is sure to end up in `plugins`. */
import ts from "typescript";
import { lineEndingOf } from "./manifest.ts";

const MODULE = "ticktape/vite";
const NAME = "ticktape";
export const PLUGIN_IMPORT = `import ${NAME} from "${MODULE}";`;
export const PLUGIN_CALL = `${NAME}()`;

export type ConfigEdit = { readonly text: string } | { readonly obstacle: string };

/** A config that has the plugin comes back as it is. */
export function withPlugin(name: string, text: string): ConfigEdit {
  if (text.includes("\uFFFD")) return { obstacle: "it is not UTF-8" };
  if (ts.transpileModule(text, { fileName: name, reportDiagnostics: true }).diagnostics?.length) {
    return { obstacle: "it has a syntax error" };
  }
  const file = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  const imports = file.statements.filter(ts.isImportDeclaration);
  const imported = imports.find(({ moduleSpecifier }) => textOf(moduleSpecifier) === MODULE)?.importClause?.name?.text;
  if (imported && usesOf(imported, file).length > 1) return { text };
  if (!imported && usesOf(NAME, file).length > 0) return { obstacle: `it uses the name ${NAME} already` };

  const config = configObject(file.statements.find(ts.isExportAssignment)?.expression, file);
  if (!config) return { obstacle: "its default export is not one plain object" };
  const call = `${imported ?? NAME}()`;
  const last = config.properties.findLast(
    ({ name }) => !name || ts.isComputedPropertyName(name) || textOf(name) === "plugins",
  );
  if (last && textOf(last.name) !== "plugins") return { obstacle: "its plugins may come from another object" };
  let edited: string;
  if (last) {
    const list = ts.isPropertyAssignment(last) ? unwrapped(last.initializer) : undefined;
    if (!list || !ts.isArrayLiteralExpression(list)) return { obstacle: "its plugins are not a plain list" };
    edited = withFirst(text, list.elements, call);
  } else edited = withFirst(text, config.properties, `plugins: [${call}]`, " ");
  return { text: imported ? edited : withImport(edited, file, config.pos) };
}

function configObject(node: ts.Expression | undefined, file: ts.SourceFile): ts.ObjectLiteralExpression | undefined {
  const value = node && unwrapped(node);
  if (!value || ts.isObjectLiteralExpression(value)) return value;
  if (ts.isCallExpression(value) && textOf(value.expression) === "defineConfig") {
    return configObject(value.arguments[0], file);
  }
  if (ts.isArrowFunction(value) || ts.isFunctionExpression(value)) {
    if (!ts.isBlock(value.body)) return configObject(value.body, file);
    const returns = descendants(value.body)
      .filter(ts.isReturnStatement)
      .filter((statement) => ts.findAncestor(statement, ts.isFunctionLike) === value);
    return returns.length === 1 ? configObject(returns[0].expression, file) : undefined;
  }
  if (!ts.isIdentifier(value)) return undefined;
  // A third mention of the variable could change its plugins.
  const [declared, ...uses] = usesOf(value.text, file);
  const { parent } = declared;
  const isPlain = uses.length === 1 && ts.isVariableDeclaration(parent) && parent.end <= value.pos;
  return isPlain ? configObject(parent.initializer, file) : undefined;
}

/** At the front, an entry comes between no other entry and its comment or comma. */
function withFirst(text: string, members: ts.NodeArray<ts.Node>, entry: string, padding = ""): string {
  const [first] = members;
  if (!first) return insert(text, members.pos, `${padding}${entry}${/\s/.test(text[members.pos]) ? "" : padding}`);
  const at = afterComments(text, members.pos);
  const indentation = /^\s*\n([ \t]*)/.exec(text.slice(at))?.[1];
  return indentation === undefined
    ? insert(text, first.getStart(), `${entry}, `)
    : insert(text, at, `${lineEndingOf(text)}${indentation}${entry},`);
}

/** `text` must equal the file's up to `limit`. The import takes the quotes and semicolon of its neighbour. */
function withImport(text: string, file: ts.SourceFile, limit: number): string {
  const ending = lineEndingOf(text);
  const last = file.statements.filter(ts.isImportDeclaration).findLast(({ end }) => end <= limit);
  if (!last) return insert(text, file.statements[0].getStart(file, true), PLUGIN_IMPORT + ending);
  const line = PLUGIN_IMPORT.replaceAll('"', last.moduleSpecifier.getText()[0]);
  const at = afterComments(text, last.end);
  const isBare = !last.getText().endsWith(";") && /^[ \t]*\r?\n/.test(text.slice(at));
  return insert(text, at, ending + (isBare ? line.slice(0, -1) : line));
}

function afterComments(text: string, at: number): number {
  return ts.getTrailingCommentRanges(text, at)?.at(-1)?.end ?? at;
}

function insert(text: string, at: number, addition: string): string {
  return text.slice(0, at) + addition + text.slice(at);
}

function unwrapped(node: ts.Expression): ts.Expression {
  const isWrapper = ts.isParenthesizedExpression(node) || ts.isAsExpression(node) || ts.isSatisfiesExpression(node);
  return isWrapper ? unwrapped(node.expression) : node;
}

function textOf(node: ts.Node | undefined): string | undefined {
  return node && (ts.isIdentifier(node) || ts.isStringLiteral(node)) ? node.text : undefined;
}

function usesOf(name: string, file: ts.SourceFile): ts.Node[] {
  return descendants(file).filter((node) => ts.isIdentifier(node) && node.text === name);
}

function descendants(node: ts.Node): ts.Node[] {
  const found: ts.Node[] = [];
  node.forEachChild((child) => void found.push(child, ...descendants(child)));
  return found;
}

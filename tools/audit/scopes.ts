/** The variables of one file: where each is declared, and which can outlast a call. */
import type { Identifier, Node, SourceFile, TypeChecker } from "typescript";
import type { Syntax } from "./rewrite-sources.ts";

export class Scopes {
  /**
   * The names that the file or a closure keeps, by scope. A scope is the file, a block, or the
   * expression that is an arrow function's body.
   */
  readonly lasting = new Map<Node, Set<string>>();
  readonly #syntax: Syntax;
  readonly #checker: TypeChecker;

  constructor(file: SourceFile, syntax: Syntax) {
    this.#syntax = syntax;
    const options = { allowJs: true, noLib: true, noResolve: true, types: [] };
    const host = { ...syntax.createCompilerHost(options), getSourceFile: () => file };
    this.#checker = syntax.createProgram([file.fileName], options, host).getTypeChecker();
    const keep = (scope: Node, name: string): void =>
      void this.lasting.set(scope, (this.lasting.get(scope) ?? new Set<string>()).add(name));
    for (const name of this.#namesIn(file)) {
      const scope = this.scopeOf(name);
      if (!scope) continue;
      const owner = this.#functionAround(scope);
      if (!owner || owner !== this.#functionAround(name)) keep(scope, name.text);
    }
    // No variable of a rewritten file holds these.
    for (const statement of file.statements)
      if (
        syntax.isImportDeclaration(statement) &&
        /\.(jsonc?|toml|ya?ml)["']$/.test(statement.moduleSpecifier.getText())
      )
        for (const { text } of statement.importClause ? this.#namesIn(statement.importClause) : []) keep(file, text);
    if (!syntax.isExternalModule(file) && /\bexports\b/.test(file.text)) keep(file, "module.exports");
  }

  statementsOf(node: Node): readonly Node[] | undefined {
    const syntax = this.#syntax;
    return syntax.isSourceFile(node) || syntax.isBlock(node) || syntax.isModuleBlock(node)
      ? node.statements
      : undefined;
  }

  /** Nothing for an import or a global. */
  scopeOf(name: Identifier): Node | undefined {
    const syntax = this.#syntax;
    const declaration = this.#declarationOf(name);
    // A `var` belongs to the whole function.
    const isHoisted =
      declaration !== undefined &&
      syntax.isVariableDeclaration(declaration) &&
      !(syntax.getCombinedNodeFlags(declaration) & syntax.NodeFlags.BlockScoped);
    for (let node = declaration?.parent; node; node = node.parent) {
      if (syntax.isFunctionLike(node)) return "body" in node ? node.body : undefined;
      if (isHoisted ? syntax.isSourceFile(node) : this.statementsOf(node)) return node;
    }
    return undefined;
  }

  /** Whether `value` is worked out from the variables in `key`, and from no other local one. */
  followsFrom(value: Node, key: Node): boolean {
    const syntax = this.#syntax;
    const inputsOf = (expression: Node): Node[] =>
      this.#namesIn(expression).flatMap((name) => {
        const declaration = this.#declarationOf(name);
        const isLocal = declaration && !syntax.isSourceFile(this.scopeOf(name) ?? name);
        return isLocal && !syntax.findAncestor(declaration, (node) => node === expression) ? declaration : [];
      });
    const [inputs, keys] = [inputsOf(value), inputsOf(key)];
    return inputs.length > 0 && inputs.every((input) => keys.includes(input)) && !/\bthis\b/.test(value.getText());
  }

  #declarationOf(name: Identifier): Node | undefined {
    const symbol = this.#checker.resolveName(name.text, name, this.#syntax.SymbolFlags.Value, false);
    return symbol && this.#checker.getExportSymbolOfSymbol(symbol).valueDeclaration;
  }

  /** A class counts, since its fields are worked out at each `new`. */
  #functionAround({ parent }: Node): Node | undefined {
    const syntax = this.#syntax;
    return syntax.findAncestor(parent, (node) => syntax.isFunctionLike(node) || syntax.isClassLike(node));
  }

  /** All but those after a dot, and those in types. */
  #namesIn(root: Node): Identifier[] {
    const syntax = this.#syntax;
    const names: Identifier[] = [];
    function visit(node: Node): void {
      if (syntax.isIdentifier(node)) names.push(node);
      else if (syntax.isPropertyAccessExpression(node)) visit(node.expression);
      else if (syntax.isImportSpecifier(node)) visit(node.name);
      else if (!syntax.isTypeNode(node)) node.forEachChild(visit);
    }
    visit(root);
    return names;
  }
}

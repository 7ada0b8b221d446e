"""Print the types of the English catalogues, so that `tsc` refuses a wrong key or a missing variable."""

import json
import sys
from pathlib import Path

from fluent.syntax import ast, parse
from fluent.syntax.visitor import Visitor

LOCALES = Path(__file__).resolve().parent.parent / "contracts/greenroom_contracts/locales"
PLURAL_FORMS = {"zero", "one", "two", "few", "many"}

DECLARATIONS = """\
declare module "virtual:console-catalogues" {{
  export interface Messages {console}
  const catalogues: Record<string, {{ name: string; load: () => Promise<{{ default: string }}> }}>;
  export default catalogues;
}}

declare module "virtual:widget-catalogues" {{
  export type Texts = Record<{widget}, string>;
  export const english: Texts;
  export const languages: string[];
}}
"""


class Variables(Visitor):
    """The variables of one message, each with its TypeScript type."""

    def __init__(self, pattern: ast.Pattern) -> None:
        self.types: dict[str, str] = {}
        self.visit(pattern)

    def visit_VariableReference(self, node: ast.VariableReference) -> None:  # noqa: N802
        self.types.setdefault(node.id.name, "string | number")

    def visit_SelectExpression(self, node: ast.SelectExpression) -> None:  # noqa: N802
        keys = {each.key.name for each in node.variants if isinstance(each.key, ast.Identifier)}
        if keys & PLURAL_FORMS and isinstance(node.selector, ast.VariableReference):
            self.types[node.selector.id.name] = "number"
        self.generic_visit(node)


def read(catalogue: Path) -> dict[str, dict[str, str]]:
    """The variables of each key. An attribute's key is `message.attribute`."""
    found: dict[str, dict[str, str]] = {}
    for entry in parse(catalogue.read_text("utf-8"), with_spans=False).body:
        if isinstance(entry, ast.Junk):
            raise ValueError(f"{catalogue}: {entry.annotations[0].message}, in {entry.content!r}")
        if isinstance(entry, ast.Message):
            patterns = [(entry.id.name, entry.value)] if entry.value else []
            patterns += [(f"{entry.id.name}.{each.id.name}", each.value) for each in entry.attributes]
            for key, pattern in patterns:
                if key in found:
                    raise ValueError(f"{catalogue} defines {key} twice.")
                found[key] = Variables(pattern).types
    return found


def _object_type(members: dict[str, str]) -> str:
    return "{ " + "; ".join(f"{json.dumps(name)}: {kind}" for name, kind in members.items()) + " }"


if __name__ == "__main__":
    console = {
        key: _object_type(variables) if variables else "undefined"
        for key, variables in read(LOCALES / "en/console.ftl").items()
    }
    widget = " | ".join(map(json.dumps, read(LOCALES / "en/widget.ftl")))
    sys.stdout.write(DECLARATIONS.format(console=_object_type(console), widget=widget))

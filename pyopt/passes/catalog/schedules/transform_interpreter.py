from collections.abc import Callable

from pyopt.dialects.transform import NamedSequence
from pyopt.ir import Operation
from pyopt.ir.attributes import StringAttr
from pyopt.passes import Pass, Pipeline, make_pass, option, run_pipeline
from pyopt.passes.base import find_pass
from pyopt.passes.catalog.schedules.transform_preload_library import preloaded
from pyopt.passes.output import write_output
from pyopt.schedules.execution import run_sequence
from pyopt.schedules.state import State, definite

_TAG = "transform.target_tag"


class InterpreterPass(Pass, name="transform-interpreter"):
    """Run the transform script in the input, or in a preloaded library."""

    debug_bind_trailing_args: tuple[str, ...] = option(
        (), "Names of the payload ops to pass as the entry point's further arguments"
    )
    debug_payload_root_tag: str = option(
        "", "Apply the script to the op whose transform.target_tag is this, not to the whole input"
    )
    disable_expensive_checks: bool = option(False, "Accepted for mlir-opt's sake; checks stay on")
    entry_point: str = option("__transform_main", "The named sequence to run")

    def run(self, root: Operation) -> None:
        library = preloaded(root)
        candidates = [*root.walk(NamedSequence), *library.values()]
        named = (each for each in candidates if each.sym_name == self.entry_point)
        if (entry := min(named, key=lambda each: each.is_declaration, default=None)) is None:
            message = f"could not find a nested named sequence with name: {self.entry_point}"
            raise definite(root, message)
        payload = self._payload_root(root)
        extras = [
            [op for op in payload.walk_post_order() if op.name == name]
            for name in self.debug_bind_trailing_args
        ]
        if (expected := len(entry.function_type.inputs) - 1) != len(extras):
            raise definite(
                entry,
                f"operation expects {expected} extra value bindings, "
                f"but {len(extras)} were provided to the interpreter",
            )
        state = State(payload, library, _find_pass, write_output)
        run_sequence(entry, [[payload], *extras], state)

    def _payload_root(self, root: Operation) -> Operation:
        if not (tag := self.debug_payload_root_tag):
            return root
        tagged = [op for op in root.walk() if op.attributes.get(_TAG) is StringAttr(tag)]
        if not tagged:
            raise definite(root, f'could not find the operation with {_TAG}="{tag}" attribute')
        if len(tagged) > 1:
            error = definite(tagged[1], f"repeated operation with the target tag '{tag}'")
            raise error.with_note(tagged[0].location, "previously seen operation")
        return tagged[0]


def _find_pass(name: str, options: str) -> Callable[[Operation], None] | None:
    if find_pass(name) is None:
        return None
    step = make_pass(name, options)
    return lambda target: run_pipeline(target, Pipeline.of(target.name, [step]))

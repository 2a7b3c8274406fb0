"""Compiles and runs the programs on standard input, with the SDK of a folder."""

import __future__

import ast
import contextlib
import io
import json
import sys
import warnings


def judge(program):
    """Runs each statement on its own, so that one that raises hides nothing after it."""
    name, source = program["name"], program["source"]
    try:
        flags = compile(source, name, "exec").co_flags & __future__.annotations.compiler_flag
    except SyntaxError as error:
        return {"syntax": repr(error)}
    names, raised = {"__name__": "__main__"}, []
    for statement in ast.parse(source).body:
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                exec(compile(ast.Module([statement], []), name, "exec", flags), names)
        except Exception as error:
            raised.append(repr(error))
    return {"raised": raised}


sys.path.insert(0, sys.argv[1])
warnings.simplefilter("ignore")
json.dump([judge(program) for program in json.load(sys.stdin)], sys.stdout)

"""Compiles and runs the programs on standard input, with the SDK of a folder."""

import contextlib
import io
import json
import sys
import warnings


def judge(program):
    try:
        code = compile(program["source"], program["name"], "exec")
    except SyntaxError as error:
        return {"syntax": repr(error)}
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(code, {"__name__": "__main__"})
    except Exception as error:
        return {"run": repr(error)}
    return {}


sys.path.insert(0, sys.argv[1])
warnings.simplefilter("ignore")
json.dump([judge(program) for program in json.load(sys.stdin)], sys.stdout)

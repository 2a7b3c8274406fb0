"""Deploys a Python program or one resource of it, and prints the stack's state. An inline program needs no language host."""

import json
import runpy
import sys

from pulumi import automation


def program():
    runpy.run_path(sys.argv[1])


stack = automation.create_or_select_stack(project_name="replay", stack_name="replay", program=program)
status = 0
try:
    stack.up(target=[f"**::{only}" for only in sys.argv[2:]])
except automation.CommandError as error:
    print(error, file=sys.stderr)
    status = 1
print(json.dumps({"deployment": stack.export_stack().deployment}))
sys.exit(status)

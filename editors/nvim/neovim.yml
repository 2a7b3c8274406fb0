# The globals that selene, the Lua linter, accepts.
base: lua51
globals:
  vim:
    any: true

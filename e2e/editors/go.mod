// Not a Go module: this file keeps node_modules out of "go ./..." patterns.
module ignored

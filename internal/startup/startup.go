// Package startup slows the garbage collector while the linked modules initialize, which would otherwise run it four times.
//
// Go initializes packages in the order of their paths, each as soon as its imports are done. This one imports so little
// that its turn comes before that of any which needs the network packages, as the large ones do.
package startup

import "runtime/debug"

// usualPercent is the runtime's own, or what GOGC says.
var usualPercent = debug.SetGCPercent(200)

// Done gives the collector its usual pace.
func Done() { debug.SetGCPercent(usualPercent) }

// Package resident shrinks the resident memory of a process that will live long.
package resident

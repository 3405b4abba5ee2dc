//go:build !linux

package broker

// releaseStartupPages does nothing where a program's file is not counted as its memory.
func releaseStartupPages() {}

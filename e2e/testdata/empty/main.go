// Command empty is what the hook is measured against.
package main

func main() {}

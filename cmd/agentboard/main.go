// Command agentboard is the broker, and every command for its operator.
package main

import (
	"os"

	"agentboard/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, os.Getenv)) }

// Command agentboard-hook carries a host's hook event to the broker and prints
// the answer.
package main

import (
	"os"

	"agentboard/internal/relay"
)

func main() { os.Exit(relay.Main(os.Args[1:])) }

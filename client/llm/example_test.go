package llm_test

import (
	"context"
	"fmt"
	"log"

	"agentboard/client/llm"
)

// With no ANTHROPIC_API_KEY, the answer is simulated.
func ExampleGenerate() {
	resp, err := llm.Generate(context.Background(), llm.Request{Model: "claude-haiku-4-5", Prompt: "Name a prime."})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(resp.Usage.Simulated, resp.Text)
	// Output: true [simulated: anthropic is not set up, so claude-haiku-4-5 was not asked]
}

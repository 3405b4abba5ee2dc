package client_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"agentboard/client"
)

// An agent's life: a card, a check of the budgets before each call of its model,
// and the usage after it.
func Example() {
	ctx := context.Background()
	var board client.Client
	agent, err := board.Start(ctx, client.Job{Title: "Sort the inbox", Model: "claude-haiku-4-5"})
	if err != nil {
		log.Fatal(err)
	}
	defer agent.Stop(ctx, nil) //nolint:errcheck // the work is done either way

	if err := agent.CheckBudget(ctx); err != nil {
		log.Fatal(err)
	}
	fmt.Println("within budget")
	if err := agent.Report(ctx, client.Usage{Input: 1200, Output: 80, Simulated: true}); err != nil {
		log.Fatal(err)
	}
	// Output: within budget
}

// The policy here allows a refund of up to 100 euros.
func ExampleGated() {
	ctx := context.Background()
	agent, err := new(client.Client).Start(ctx, client.Job{Title: "Answer complaints"})
	if err != nil {
		log.Fatal(err)
	}
	type order struct {
		EUR int `json:"eur"`
	}
	refund := client.Gated(agent, "refund", func(_ context.Context, o order) (string, error) {
		return fmt.Sprintf("refunded %d euros", o.EUR), nil
	})

	for _, eur := range []int{20, 5000} {
		receipt, err := refund(ctx, order{eur})
		if denial, ok := errors.AsType[*client.DeniedError](err); ok {
			fmt.Println("denied:", denial.Tool, eur)
		} else if err != nil {
			log.Fatal(err)
		} else {
			fmt.Println(receipt)
		}
	}
	// Output:
	// refunded 20 euros
	// denied: refund 5000
}

// A call that no rule covers waits for a person, for as long as its context lasts.
func ExampleAgent_Gate() {
	agent, err := new(client.Client).Start(context.Background(), client.Job{Title: "Tidy the database"})
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()

	err = agent.Gate(ctx, client.Call{Tool: "drop_table", Input: map[string]string{"name": "drafts"}})
	fmt.Println(err)
	// Output: context deadline exceeded
}

package flow

import "context"

// The types of node. The first three are also the types of question.
const (
	Noul   = "noul"
	Choice = "choice"
	Score  = "score"
	Rule   = "rule"
	Batch  = "batch"
)

// A Question is put to a System One model.
type Question struct {
	Type         string `json:"type"`
	Instructions any    `json:"instructions"`
	// Criteria is a map for a noul or a choice, and a list for a score.
	Criteria any `json:"criteria,omitempty"`
}

// A Query is what one node asks. Its JSON is the body of the request.
type Query struct {
	Node    string `json:"-"`
	Backend string `json:"-"` // or a route; "" for the default

	Model     string              `json:"model"`
	State     any                 `json:"state"`
	Questions map[string]Question `json:"questions"` // by the node's name, or by NODE.QUESTION in a batch
}

// A Reply is a backend's answer. With an error it says as much as is known.
type Reply struct {
	Backend, Model string   // that answered, if not the query's
	Tried          []string // the members of a route that gave no answer
	Status         int      // 0 without an HTTP reply
	Body           []byte
}

// An Ask puts a query to a model.
type Ask func(context.Context, Query) (Reply, error)

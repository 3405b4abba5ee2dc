package server

import "net/http"

// A Checkpoint is the reply of POST /api/checkpoint.
type Checkpoint struct {
	Entry int64  `json:"entry"` // 0 while the log is empty
	Note  string `json:"checkpoint"`
	Key   string `json:"key"`
}

func (s *Server) checkpoint(*http.Request) (any, error) {
	state, err := s.Ledger.Checkpoint()
	if err != nil {
		return nil, refuse(http.StatusConflict, "the broker will not sign the log: %v", err)
	}
	return Checkpoint{state.Signed, state.Note, state.Key}, nil
}

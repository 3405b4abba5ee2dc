package server

import "net/http"

// flowsFolder tells an editor where this broker reads flows, which can depend on how it was started.
func (s *Server) flowsFolder(*http.Request) (any, error) {
	return fields{"folder": s.Book.Flows().FlowsDir}, nil
}

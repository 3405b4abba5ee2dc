package policy

import (
	"agentboard/internal/call"
	"agentboard/internal/jsonfile"
	"agentboard/internal/quota"
)

type Policy struct {
	Default  call.Verdict
	Rules    []Rule
	Quotas   []quota.Quota
	Warnings jsonfile.Problems
}

type Rule struct{}

type Places struct{ Project, Home string }

type Match struct {
	Verdict call.Verdict
	Rule    int
	Reason  string
	Advice  string
	Broad   bool
}

func Parse(_ string, _ []byte) (*Policy, error) { return &Policy{Default: call.Ask}, nil }

func (p *Policy) Match(_ call.Call, _ call.Part, _ Places) (Match, bool) { return Match{}, false }

func (p *Policy) Tightening() *Policy { return p }

// Package study verifies audit chains and counts their entries, for audit analyze.
// A chain that does not verify reaches neither the tables nor the dataset, unless
// it is asked for.
package study

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"iter"
	"time"

	"agentboard/internal/analysis"
	"agentboard/internal/audit"
	"agentboard/internal/ledger"
)

// A Study is one pass over some logs.
type Study struct {
	Since         time.Time
	IncludeBroken bool
	// Progress, if set, is given the lines of each log to pass on.
	Progress func(log, of int, lines iter.Seq2[[]byte, error]) iter.Seq2[[]byte, error]

	Tables  analysis.Tables
	Chains  []Chain
	Written int // lines of the dataset

	dataset *dataset // nil unless one is asked for
}

// A Chain is what was found of one log.
type Chain struct {
	Name string `json:"name"`
	audit.Report
	Error   string `json:"error,omitempty"` // it could not be read
	Counted bool   `json:"counted"`

	Start  [sha256.Size]byte `json:"-"` // the hash of its first line
	Copies int64             `json:"-"` // of answers to other machines' requests, which are not counted here
}

// Run takes each log in turn, and writes the dataset to target if that is not "".
func (s *Study) Run(logs []Log, target string) error {
	takeAll := func() error {
		for _, log := range logs {
			if err := s.take(log, len(logs)); err != nil {
				return err
			}
		}
		return nil
	}
	if target == "" {
		return takeAll()
	}
	return writeDataset(target, func(d *dataset) error {
		s.dataset = d
		err := takeAll()
		s.Written = d.written
		return err
	})
}

// take verifies and counts a log in one pass, so that what is counted is what was
// verified. Nothing of it is kept until the verdict is in.
func (s *Study) take(log Log, of int) error {
	tables := analysis.Tables{All: s.Tables.All}
	reader := analysis.Reader{AmongOthers: of > 1}
	var start [sha256.Size]byte
	lines := log.lines
	if s.Progress != nil {
		lines = s.Progress(len(s.Chains)+1, of, lines)
	}
	report, err := log.known.Verify(func(yield func([]byte, error) bool) {
		for line, err := range lines {
			if len(bytes.TrimSpace(line)) > 0 {
				if start == [sha256.Size]byte{} {
					start = sha256.Sum256(bytes.TrimSpace(line))
				}
				e := reader.Read(line) // an earlier one too, for the running totals
				e.Deployment = cmp.Or(e.Deployment, log.deployment)
				if (s.Since.IsZero() || e.Time >= s.Since.Unix()) && tables.Add(&e) && s.dataset != nil {
					s.dataset.hold(line, e.Human() > 0)
				}
			}
			if !yield(line, err) {
				return
			}
		}
	})
	if errors.Is(err, ledger.ErrNoLog) {
		return err
	} else if err == nil && report.Intact && log.home != "" {
		err = ledger.CheckKey(log.home, report.Signed)
		report.Intact = err == nil
	}
	chain := Chain{Name: log.name, Report: report, Counted: err == nil && (report.Intact || s.IncludeBroken), Start: start, Copies: reader.Copies}
	if err != nil {
		chain.Error = err.Error()
	}
	if s.Chains = append(s.Chains, chain); chain.Counted {
		s.Tables.Merge(&tables)
	}
	if s.dataset == nil {
		return nil
	}
	return s.dataset.release(chain.Counted, chain.Intact)
}

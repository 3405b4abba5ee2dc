package config

import (
	"errors"
	"strings"

	"agentboard/internal/cost"
	"agentboard/internal/jsonfile"
	"agentboard/internal/policy"
	"agentboard/internal/settings"
)

// A parser reads one kind of file into a snapshot that is being built. If any
// problem is more than a warning, it leaves the snapshot as it was.
type parser func(name string, data []byte) jsonfile.Problems

func (s *Snapshot) useConfig(name string, data []byte) jsonfile.Problems {
	parsed, err := settings.Parse(name, data, s.Settings)
	if err != nil {
		return problemsOf(name, err)
	}
	s.Settings = parsed
	return parsed.Warnings
}

func (s *Snapshot) usePolicy(name string, data []byte) jsonfile.Problems {
	parsed, err := policy.Parse(name, data)
	if err != nil {
		return problemsOf(name, err)
	}
	s.Policy = parsed
	return parsed.Warnings
}

func (s *Snapshot) usePrices(name string, data []byte) jsonfile.Problems {
	parsed, err := cost.ParsePrices(name, data)
	if err != nil {
		return problemsOf(name, err)
	}
	s.Prices = parsed
	return parsed.Warnings
}

func (s *Snapshot) usePrograms(name string, data []byte) jsonfile.Problems {
	parsed, err := s.Programs.With(name, jsonfile.Decode(data))
	if err != nil {
		return problemsOf(name, err)
	}
	s.Programs = parsed
	return nil
}

func problemsOf(name string, err error) jsonfile.Problems {
	if problems, ok := errors.AsType[jsonfile.Problems](err); ok {
		return problems
	}
	return jsonfile.Problems{{File: name, Msg: strings.TrimLeft(strings.TrimPrefix(err.Error(), name+":"), " ")}}
}

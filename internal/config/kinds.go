package config

import (
	"errors"
	"regexp"
	"strconv"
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

// place is what follows the file's name in the error of a program file.
var place = regexp.MustCompile(`^(?::(\d+))?(?::(\d+))?: `)

func problemsOf(name string, err error) jsonfile.Problems {
	if problems, ok := errors.AsType[jsonfile.Problems](err); ok {
		return problems
	}
	p := jsonfile.Problem{File: name, Msg: err.Error()}
	if rest, ok := strings.CutPrefix(p.Msg, name); ok {
		if found := place.FindStringSubmatch(rest); found != nil {
			p.Line, _ = strconv.Atoi(found[1]) // what is not given stays 0
			p.Col, _ = strconv.Atoi(found[2])
			p.Msg = rest[len(found[0]):]
		}
	}
	return jsonfile.Problems{p}
}

package flow

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"agentboard/internal/canon"
	"agentboard/internal/jsonfile"
)

// DecodeJSON reads one value. Integers become int64 and other numbers float64, since CEL does not mix the two.
func DecodeJSON(text []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("more follows the first value")
	}
	return withNumbers(value)
}

func withNumbers(value any) (_ any, err error) {
	switch v := value.(type) {
	case json.Number:
		if n, err := v.Int64(); err == nil {
			return n, nil
		}
		return v.Float64()
	case []any:
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = withNumbers(v[i])
		}
	case map[string]any:
		for key, member := range v {
			if v[key], err = withNumbers(member); err != nil {
				break
			}
		}
	}
	return value, err
}

// Plain returns a part of a file as [DecodeJSON] would.
func Plain(n jsonfile.Node) any {
	value, err := DecodeJSON(canon.AppendStrict(nil, n.Value))
	if err != nil {
		n.Fail("", "this cannot be written as JSON: %v", err)
	}
	return value
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// follow returns what a JSON pointer leads to, or nil.
func follow(value any, pointer string) any {
	for _, token := range strings.Split(pointer, "/")[1:] {
		switch v := value.(type) {
		case map[string]any:
			value = v[pointerEscapes.Replace(token)]
		case []any:
			i, err := strconv.Atoi(token)
			if err != nil || i < 0 || i >= len(v) || token != strconv.Itoa(i) {
				return nil
			}
			value = v[i]
		default:
			return nil
		}
	}
	return value
}

// mapText returns a copy of a value in which each string is replaced. What is put in is not looked at again.
func mapText(value any, replace func(string) any) any {
	switch v := value.(type) {
	case string:
		return replace(v)
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = mapText(item, replace)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, member := range v {
			object[key] = mapText(member, replace)
		}
		return object
	}
	return value
}

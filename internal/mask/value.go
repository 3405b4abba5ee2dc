package mask

import (
	"strconv"

	"agentboard/internal/canon"
)

// Value returns a copy of a JSON value with its secrets hidden, at any depth.
func Value(v canon.Value) canon.Value { return member("", v) }

func member(name string, v canon.Value) canon.Value {
	switch v := v.(type) {
	case string:
		return Field(name, v)
	case canon.Int:
		if Field(name, string(v)) == Hidden {
			return Hidden
		}
	case []canon.Value:
		items := make([]canon.Value, len(v))
		for i, item := range v {
			items[i] = member(name, item)
		}
		return items
	case *canon.Object:
		fields := new(canon.Object)
		for key, field := range v.All() {
			fields.Set(unusedKey(fields, Text(key)), member(key, field))
		}
		return fields
	}
	return v
}

// unusedKey keeps one field from replacing another whose name is masked alike.
func unusedKey(fields *canon.Object, key string) string {
	for {
		if _, used := fields.Lookup(key); !used {
			return key
		}
		key += "_" + strconv.Itoa(fields.Len())
	}
}

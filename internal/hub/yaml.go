package hub

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"agentboard/internal/jsonfile"
)

var unknownField = lazyPattern(`field (\S+) not found in type \S+`)

func decodeYAML(f file, into any) error {
	decoder := yaml.NewDecoder(bytes.NewReader(jsonfile.Decode(f.data)))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	if mistakes, ok := errors.AsType[*yaml.TypeError](err); ok {
		return fmt.Errorf("%s: %s", f.path, unknownField().ReplaceAllString(strings.Join(mistakes.Errors, "; "), `unknown field "$1"`))
	} else if errors.Is(err, io.EOF) {
		return fmt.Errorf("%s is empty", f.path)
	} else if err != nil {
		return fmt.Errorf("%s: %w; look for a tab, a no-break space or a code fence", f.path, err)
	}
	var more any
	if err := decoder.Decode(&more); more != nil || err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s holds more than one document; give each a file", f.path)
	}
	return nil
}

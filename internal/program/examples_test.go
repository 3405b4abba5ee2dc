package program_test

import (
	"path"
	"testing"

	"agentboard/internal/program"
	"agentboard/internal/shell/shelltest"
)

func TestExamples(t *testing.T) {
	files, err := program.DataFiles()
	if err != nil || len(files) == 0 {
		t.Fatalf("got %d files, %v", len(files), err)
	}
	for _, file := range files {
		t.Run(path.Base(file), func(t *testing.T) {
			examples, err := program.CheckFile(file)
			if err != nil {
				t.Error(err)
			}
			if len(examples) == 0 {
				t.Error("the file has no examples")
			}
			for _, example := range examples {
				if err := shelltest.Check(example.Command, example.Want, shelltest.Env()); err != nil {
					t.Errorf("%s: %v", example.Place, err)
				}
			}
		})
	}
}

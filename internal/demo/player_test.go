package demo

import (
	"os"
	"testing"

	"agentboard/internal/backlog"
	"agentboard/internal/executor"
)

func TestTheScriptRefusesARealTask(t *testing.T) {
	dir := t.TempDir()
	a := &backlog.Assignment{Run: backlog.Run{Role: backlog.Worker}, Task: backlog.Task{Project: dir}}
	result := player{stage: Stage{root: t.TempDir()}}.Play(t.Context(), executor.Part{Assignment: a, Dir: dir})
	if left, _ := os.ReadDir(dir); result.Answer != nil || result.Failure == nil || result.Failure.Category != backlog.Configuration || len(left) > 0 {
		t.Errorf("the script gave %+v, and left %v", result, left)
	}
}

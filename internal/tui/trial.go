package tui

func (e *editor) try() {}

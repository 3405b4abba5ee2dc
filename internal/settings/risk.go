package settings

import "agentboard/internal/jsonfile"

// A RiskMode says what the gate does with the opinion of tool.risk.
type RiskMode string

// The risk modes.
const (
	RiskOff     RiskMode = "off"     // it does not ask for one
	RiskShadow  RiskMode = "shadow"  // it records it
	RiskEnforce RiskMode = "enforce" // it lets it tighten the verdict
)

// Risk is how the gate uses tool.risk.
type Risk struct {
	Mode  RiskMode
	Reads bool // plain reads are assessed too
}

// StopCheck is how the Stop hook uses agent.stop.
type StopCheck struct {
	Enabled   bool
	MaxBlocks int // how often an agent may be sent back in one turn
}

// read keeps the base's value of a key that is left out.
func (r *Risk) read(n jsonfile.Node) {
	if !n.Object("mode", "reads") {
		return
	}
	if mode, ok := n.Get("mode").Choice("risk mode", string(RiskOff), string(RiskShadow), string(RiskEnforce)); ok {
		r.Mode = RiskMode(mode)
	}
	if reads, ok := n.Get("reads").Bool(); ok {
		r.Reads = reads
	}
}

func (c *StopCheck) read(n jsonfile.Node) {
	if !n.Object("enabled", "max_blocks") {
		return
	}
	if enabled, ok := n.Get("enabled").Bool(); ok {
		c.Enabled = enabled
	}
	if blocks, ok := whole(n.Get("max_blocks"), 1, 100); ok {
		c.MaxBlocks = int(blocks)
	}
}

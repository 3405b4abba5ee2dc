package doctor

import "agentboard/internal/federation"

// forwarding reports what the broker last noted. A failure leaves the gate on.
func (m *Machine) forwarding() (findings []Finding) {
	for _, p := range federation.ProgressAt(m.Home) {
		if p.Error != "" {
			findings = append(findings, found(Warning, "mend the cause; the broker tries again by itself, and agentboard audit forward does so now", "%v", p))
		} else {
			findings = append(findings, fine("%v", p))
		}
	}
	return findings
}

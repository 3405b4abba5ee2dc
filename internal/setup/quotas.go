package setup

import (
	"fmt"
	"regexp"
	"strconv"

	"agentboard/internal/canon"
	"agentboard/internal/jsonedit"
)

type quota struct {
	Name        string  `json:"name"`
	Tool        string  `json:"tool"`
	Window      string  `json:"window"`
	Limit       float64 `json:"limit"`
	AmountField string  `json:"amount_field,omitempty"`
	OnExceed    string  `json:"on_exceed"`
}

var quotaForm = regexp.MustCompile(`^\s*(\S+?)\s*=\s*(\d{1,9})\s*/\s*(\S+)\s*$`)

func (c Choices) addQuotas(doc *jsonedit.Doc) error {
	const budget = "daily budget"
	var quotas []quota
	if c.DailyBudget != nil && *c.DailyBudget != 0 {
		quotas = append(quotas, quota{budget, "*", "1d", *c.DailyBudget, "cost_eur", "deny"})
	} else if at := indexOfQuota(doc, budget); c.DailyBudget != nil && at >= 0 {
		doc.Remove("quotas", strconv.Itoa(at))
	}
	for _, text := range c.Quotas {
		parts := quotaForm.FindStringSubmatch(text)
		if parts == nil {
			return fmt.Errorf("%q is not a quota; write TOOL=CALLS/WINDOW, as in 'mcp__db__delete_*=50/1h'", text)
		}
		limit, _ := strconv.ParseFloat(parts[2], 64) // it is all digits
		quotas = append(quotas, quota{Name: parts[1] + " per " + parts[3], Tool: parts[1], Window: parts[3], Limit: limit, OnExceed: "deny"})
	}
	for _, q := range quotas {
		if at := indexOfQuota(doc, q.Name); at >= 0 {
			doc.Set(q.Limit, "quotas", strconv.Itoa(at), "limit")
		} else {
			doc.Add(q, "quotas")
		}
	}
	return nil
}

func indexOfQuota(doc *jsonedit.Doc, name string) int {
	quotas, _ := doc.Get("quotas").([]canon.Value)
	for i := range quotas {
		if doc.Get("quotas", strconv.Itoa(i), "name") == name {
			return i
		}
	}
	return -1
}

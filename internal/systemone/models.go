package systemone

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
)

type listedModel struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	ReleaseDate string `json:"release_date"`
}

// Models returns a backend's list of models in TypeSafe's format, or those of a route's members.
func Models(ctx context.Context, c Call) (Reply, error) {
	name, err := c.Resolve()
	if err != nil {
		return Reply{}, err
	}
	models, reply := []listedModel{}, Reply{Backend: name, Status: http.StatusOK}
	if members, isRoute := c.Config.Routes[name]; isRoute {
		for _, member := range members {
			models = append(models, listedModel{Name: member.Model, Description: "on " + member.Backend})
		}
	} else {
		base, standard := strings.CutSuffix(c.Config.Backends[name].Path, "/v1/systemone")
		if !standard {
			base = strings.TrimSuffix(base, "/alpha/decisions")
		}
		reply, err = c.attempt(ctx, name, http.MethodGet, base+"/v1/models", nil)
		// Ollama and OpenRouter answer in OpenAI's format.
		var listed []struct{ ID, Description string }
		if body := readObject(reply.Body); !reply.OK() || body["models"] != nil || json.Unmarshal(body["data"], &listed) != nil {
			return reply, err
		}
		for _, model := range listed {
			models = append(models, listedModel{Name: model.ID, Description: model.Description})
		}
	}
	reply.Body = encode(map[string]any{"models": models})
	return reply, nil
}

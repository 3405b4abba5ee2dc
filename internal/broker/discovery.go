package broker

import (
	"encoding/json"
	"net/url"
	"os"
	"strconv"

	"agentboard/internal/disk"
	"agentboard/internal/home"
	"agentboard/internal/server"
)

// announce writes the discovery file, which holds no secret.
func announce(dir home.Dir, self server.Self) error {
	data, err := json.Marshal(self)
	if err != nil {
		return err
	}
	return disk.WriteFile(dir.Discovery(), append(data, '\n'), 0o600)
}

// withdraw removes what tells others of the broker. It needs the broker's lock.
func withdraw(dir home.Dir) {
	for _, path := range []string{dir.Discovery(), dir.HookSocket(), dir.APISocket()} {
		_ = os.Remove(path) // the next broker replaces any that stays
	}
}

// lastPort returns the port of a broker that ended without being stopped, or 0.
func lastPort(dir home.Dir) int {
	var self server.Self
	if data, err := os.ReadFile(dir.Discovery()); err != nil || json.Unmarshal(data, &self) != nil {
		return 0
	}
	address, err := url.Parse(self.URL)
	if err != nil || self.Address != "" {
		return 0
	}
	port, _ := strconv.Atoi(address.Port())
	return port
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/builtin"
	"agentboard/internal/draft"
	"agentboard/internal/jsonfile"
	"agentboard/internal/tui"
)

func (a *app) flowEdit() *cobra.Command {
	return &cobra.Command{
		Use:   "edit {NAME | FILE}",
		Short: "Edit a flow as a draft, try it and save it",
		Long: "Edit a flow as a draft, which the broker validates and can try. Saving keeps the\n" +
			"file's comments, and its last version as FILE.bak. A built-in flow is saved as your own copy.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.fullScreen(cmd, "agentboard flow validate FILE")
			if err != nil {
				return err
			}
			open := options.Editor
			if filepath.Ext(args[0]) != "" {
				open = func(path string) (*tui.Editing, error) { return openDraft(path, nil) }
			}
			editing, err := open(args[0])
			if err != nil {
				return err
			}
			return tui.Edit(cmd.Context(), options, editing)
		},
	}
}

func openDraft(path string, builtin []byte) (*tui.Editing, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > jsonfile.MaxSize) {
		return nil, fmt.Errorf("%s is not a plain file of up to %d MiB; check that it is the right one", path, jsonfile.MaxSize>>20)
	}
	d, err := draft.Open(path, builtin)
	return &tui.Editing{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), Draft: d}, err
}

// openFlow opens the file that the broker reads a flow from, or would.
func (a *app) openFlow(ctx context.Context, client *apiclient.Client, name string) (*tui.Editing, error) {
	if a.remote() != "" {
		return nil, errors.New("the broker's files may be on another machine; edit the flow there, without AGENT_BOARD_BROKER")
	}
	var place struct{ Folder string }
	if err := client.Get(ctx, "/api/flows/folder", &place); err != nil {
		return nil, err
	}
	path := filepath.Join(place.Folder, name)
	for _, extension := range []string{".yaml", ".yml"} {
		if editing, err := openDraft(path+extension, nil); !errors.Is(err, fs.ErrNotExist) {
			return editing, err
		}
	}
	text, err := builtin.Files.ReadFile("flows/" + name + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("there is no flow %s; agentboard flow list names them", name)
	}
	return openDraft(path+".yaml", text)
}

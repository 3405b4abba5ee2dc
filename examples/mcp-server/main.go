// Command mcp-server keeps notes in a folder, as an MCP server whose every tool
// is behind agentboard's gate.
package main

import (
	"context"
	"io/fs"
	"log"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/client"
	"agentboard/client/mcpgate"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: mcp-server FOLDER")
	}
	folder, err := os.OpenRoot(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1"}, nil)
	server.AddReceivingMiddleware(mcpgate.Middleware(new(client.Client), "notes", client.Job{})) // the tools need no more than this line
	addTools(server, folder)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

type title struct {
	Name string `json:"name" jsonschema:"the note's file name"`
}

type note struct {
	title
	Text string `json:"text"`
}

func addTools(server *mcp.Server, folder *os.Root) {
	addTool(server, "list", "List the notes", func(struct{}) (string, error) {
		names, err := fs.Glob(folder.FS(), "*")
		return strings.Join(names, "\n"), err
	})
	addTool(server, "read", "Read a note", func(t title) (string, error) {
		text, err := folder.ReadFile(t.Name)
		return string(text), err
	})
	addTool(server, "write", "Create or replace a note", func(n note) (string, error) {
		return "written", folder.WriteFile(n.Name, []byte(n.Text), 0o666)
	})
	addTool(server, "delete", "Delete a note", func(t title) (string, error) {
		return "deleted", folder.Remove(t.Name)
	})
}

func addTool[In any](server *mcp.Server, name, description string, f func(In) (string, error)) {
	mcp.AddTool(server, &mcp.Tool{Name: name, Description: description}, func(_ context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		text, err := f(in)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, err
	})
}

package cli

import (
	"crypto/tls"
	"errors"
	"fmt"
	"math"
	"net"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"agentboard/internal/endpoint"
	"agentboard/internal/federation"
)

// A byteSize is a flag such as 64MiB.
type byteSize int64

func (b *byteSize) String() string { return humanize.IBytes(uint64(*b)) }
func (b *byteSize) Type() string   { return "size" }

func (b *byteSize) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n == 0 || n > math.MaxInt64 {
		return errors.New("give a size such as 64MiB")
	}
	*b = byteSize(n)
	return nil
}

// A doorway is how a collector is reached.
type doorway struct {
	address, certificate, key string
	behindProxy               bool
}

func (a *app) auditCollect() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "collect DIR",
		Short: "Receive deployments' logs, and keep one chain for each",
		Long: "Receive the logs of enrolled deployments until Ctrl-C, and keep each as DIR/NAME.log.\n" +
			"Entries that come twice are passed over, and forks are refused.",
		Args: cobra.ExactArgs(1),
	}
	var door doorway
	collector := &federation.Collector{MaxRequest: federation.MaxRequest, MaxChain: federation.MaxChain}
	flags := cmd.Flags()
	flags.StringVar(&door.address, "listen", "127.0.0.1:8788", "listen on `HOST:PORT`; off loopback it needs TLS or --behind-proxy")
	flags.StringVar(&door.certificate, "tls-cert", "", "serve TLS with the certificate in this PEM `FILE`")
	flags.StringVar(&door.key, "tls-key", "", "and the private key in this `FILE`")
	flags.BoolVar(&door.behindProxy, "behind-proxy", false, "a proxy in front provides TLS")
	flags.BoolVar(&collector.Anonymous, "anonymous", false, "also take senders with no token, such as Q Agent Board's forwarder")
	flags.Var((*byteSize)(&collector.MaxRequest), "max-request", "the `SIZE` that one request may hold")
	flags.Var((*byteSize)(&collector.MaxChain), "max-chain", "the `SIZE` that one deployment's copy may hold")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		listener, url, err := door.open()
		if err != nil {
			return err
		}
		defer listener.Close()
		if err := os.MkdirAll(args[0], 0o750); err != nil {
			return err
		}
		ctx, stop := untilSignalled(cmd.Context())
		defer stop()
		collector.Folder, collector.Log = federation.Folder(args[0]), a.log()
		if err := collector.Folder.Repair(ctx); err != nil {
			a.warn("%v", err)
		}
		a.say("Collecting into %s at %s", oneLine(args[0]), url)
		return collector.Serve(ctx, listener)
	}
	return cmd
}

func (d doorway) open() (listener net.Listener, url string, err error) {
	address, err := net.ResolveTCPAddr("tcp", d.address)
	if err != nil {
		return nil, "", fmt.Errorf("--listen takes HOST:PORT: %w", err)
	}
	var secure *tls.Config
	switch {
	case (d.certificate == "") != (d.key == ""):
		return nil, "", errors.New("give --tls-cert and --tls-key together")
	case d.certificate != "":
		pair, err := endpoint.LoadPair(d.certificate, d.key)
		if err != nil {
			return nil, "", fmt.Errorf("load the certificate: %w", err)
		}
		secure = &tls.Config{Certificates: []tls.Certificate{pair}}
	case !address.IP.IsLoopback() && !d.behindProxy:
		return nil, "", fmt.Errorf("at %s tokens and logs would cross the network unencrypted; give --tls-cert and --tls-key, or --behind-proxy if a proxy provides TLS", d.address)
	}
	if listener, err = net.ListenTCP("tcp", address); err != nil {
		return nil, "", fmt.Errorf("%w; choose another address with --listen", err)
	}
	if secure != nil {
		return tls.NewListener(listener, secure), "https://" + listener.Addr().String(), nil
	}
	return listener, "http://" + listener.Addr().String(), nil
}

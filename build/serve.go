package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"time"

	"pyxlens/build/netlify"
)

func serve(args []string) error {
	flags := flag.NewFlagSet("serve", flag.ExitOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on; port 0 picks a free one")
	if err := flags.Parse(args); err != nil {
		return err
	}
	server, url, err := startServer(*addr)
	if err != nil {
		return err
	}
	fmt.Println("pyxlens is at", url)
	return <-server.stopped
}

type siteServer struct {
	*http.Server
	stopped chan error
}

// startServer builds the site and serves it in the background.
func startServer(addr string) (server siteServer, url string, err error) {
	config, err := netlify.Load(netlifyConfig)
	if err != nil {
		return server, "", err
	}
	if err := buildSite(); err != nil {
		return server, "", err
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return server, "", fmt.Errorf("%w\nchoose another address with -addr", err)
	}
	server = siteServer{
		Server:  &http.Server{Handler: config.Handler(distDir), ReadHeaderTimeout: time.Minute},
		stopped: make(chan error, 1),
	}
	go func() { server.stopped <- server.Serve(listener) }()
	return server, "http://" + listener.Addr().String() + "/", nil
}

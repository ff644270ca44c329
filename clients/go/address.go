package deckfold

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"

	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

// DefaultAddress is where `deckfold serve` listens unless told otherwise.
const DefaultAddress = "127.0.0.1:7470"

const tlsScheme = "tls://"

// canonicalAddress gives one spelling to a server, so that it has one pinned key.
func canonicalAddress(address string) (string, error) {
	target, secure := strings.CutPrefix(strings.ToLower(strings.TrimSpace(address)), tlsScheme)
	host, port, _ := net.SplitHostPort(target)
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 || host == "" || strings.ContainsAny(host, "/ ") {
		return "", fail(BadAddress, "%q is no address: give HOST:PORT, such as %s, or %sHOST:PORT",
			address, DefaultAddress, tlsScheme)
	}
	if host == "localhost" && !secure {
		host = "127.0.0.1"
	}
	target = net.JoinHostPort(host, fmt.Sprint(number))
	if secure {
		return tlsScheme + target, nil
	}
	return target, nil
}

func credentialsFor(address string) (credentials.TransportCredentials, error) {
	if !strings.HasPrefix(address, tlsScheme) {
		return insecure.NewCredentials(), nil
	}
	config := &tls.Config{}
	if path := os.Getenv("DECKFOLD_CA"); path != "" {
		config.RootCAs = x509.NewCertPool()
		if pem, err := os.ReadFile(path); err != nil || !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fail(BadFile, "DECKFOLD_CA is %s: set it to the authority's PEM file", path)
		}
	}
	return credentials.NewTLS(config), nil
}

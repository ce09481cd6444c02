// This command stores transports in the default HTTP client.
package main

import (
	"crypto/tls"
	"net/http"
	"os"
)

func call(url string, target *tls.Config) (*http.Response, error) {
	httpClient := http.DefaultClient
	httpClient.Transport = &http.Transport{TLSClientConfig: target} // want "transport is stored in http.DefaultClient"
	return httpClient.Get(url)
}

func callWithOwnClient(url string, target *tls.Config) (*http.Response, error) {
	httpClient := &http.Client{}
	httpClient.Transport = &http.Transport{TLSClientConfig: target}
	return httpClient.Get(url)
}

func callWithCopy(url string, target *tls.Config) (*http.Response, error) {
	httpClient := *http.DefaultClient
	httpClient.Transport = &http.Transport{TLSClientConfig: target}
	return httpClient.Get(url)
}

func withTarget(httpClient *http.Client, target *tls.Config) *http.Client {
	if httpClient == nil {
		httpClient = http.DefaultClient
	}
	httpClient.Transport = &http.Transport{TLSClientConfig: target}
	return httpClient
}

func fallbackTaken(target *tls.Config) *http.Client {
	return withTarget(nil, target) // want "transport is stored in http.DefaultClient"
}

func fallbackForUnknown(clients map[string]func() *http.Client, target *tls.Config) *http.Client {
	return withTarget(clients["cloud"](), target)
}

func fallbackNotTaken(target *tls.Config) *http.Client {
	return withTarget(&http.Client{}, target)
}

func init() {
	http.DefaultClient.Transport = &http.Transport{MaxIdleConns: 10}
}

func useProxy() {
	http.DefaultClient.Transport = &http.Transport{Proxy: http.ProxyFromEnvironment}
}

func main() {
	http.DefaultClient.Transport = &http.Transport{MaxIdleConns: 20}
	useProxy()
	for _, url := range os.Args[1:] {
		call(url, &tls.Config{ServerName: url})
	}
}

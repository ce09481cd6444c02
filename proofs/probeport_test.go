package proofs

import (
	"net"
	"net/http"
	"os"
	"strings"

	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/proofs/internal/probed"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
)

const probePortSymptom = "connection refused"

// The test stands in for the kubelet. Each port of the pod is a free one on loopback.
var probePort = proof{
	rule:    "probeport",
	buggy:   probed.Run,
	fixed:   probed.Run,
	symptom: probePortSymptom,
	run: func(s *testbed.Scene, isBuggy bool) {
		data, err := os.ReadFile("probeport" + map[bool]string{true: "/buggy", false: "/fixed"}[isBuggy] + "/install.yaml")
		s.Must(err)
		objects, err := manifest.Decode(data)
		s.Must(err)
		container, free := objects[0].Pod().Containers[0], freeAddresses(s, 2)
		onLoopback := strings.NewReplacer(":8081", free[0], ":9440", free[1]).Replace
		s.StartWith([]string{onLoopback(container.Args[0])}).Prints("the manager has started")

		server := "http://" + onLoopback(":"+string(container.Liveness.HTTPGet.Port))
		status, err := statusOf(server + container.Liveness.HTTPGet.Path)
		if isBuggy {
			if err == nil || !strings.Contains(err.Error(), probePortSymptom) {
				s.Errorf("the probe got status %d, and the error %v", status, err)
			}
			return
		}
		if s.Must(err); status != http.StatusOK {
			s.Errorf("the probe got status %d", status)
		}
		if status, err := statusOf(server + "/readyz"); status != http.StatusNotFound {
			s.Errorf("the endpoint with no check gave status %d, and the error %v", status, err)
		}
	},
}

// freeAddresses returns some on loopback that nothing listens on.
func freeAddresses(s *testbed.Scene, n int) (addresses []string) {
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		s.Must(err)
		defer listener.Close()
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses
}

func statusOf(url string) (int, error) {
	response, err := http.Get(url)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}

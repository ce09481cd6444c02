package install

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/report"
)

// This file compares a container's probes with the server of probes that its manager has under the container's arguments.

// ProbePort is the rule.
const ProbePort = "probeport"

// A probe is one of a container's that asks its own pod by HTTP.
type probe struct {
	sort, harm string
	port       int
	path       string
}

func probesOf(container manifest.Container) (probes []probe) {
	add := func(written manifest.Probe, sort, harm string) {
		if get := written.HTTPGet; get != nil && get.Host == "" {
			path, _, _ := strings.Cut(get.Path, "?")
			if port, isKnown := container.Number(get.Port); isKnown {
				probes = append(probes, probe{sort, harm, port, "/" + strings.TrimPrefix(path, "/")})
			}
		}
	}
	add(container.Startup, "startup", "the container is restarted for ever")
	add(container.Liveness, "liveness", "the container is restarted for ever")
	add(container.Readiness, "readiness", "the pod never becomes ready")
	return probes
}

// A health is all that a container's managers may serve.
type health struct {
	// ports can be reached at the pod's address, and localPorts only on loopback.
	ports, localPorts []int
	// paths has each endpoint, with the method that would turn it on if it is off.
	paths map[string]string
	// server is one that surely runs, and source the setting that gives its address, if one does.
	server *inventory.HealthServer
	source cond.Value
	// isKnown says that all addresses and paths are.
	isKnown bool
}

func (r *run) healthOf() health {
	h := health{paths: map[string]string{}, isKnown: true}
	for i, server := range r.program.HealthServers {
		truth := r.truthOf(server.When)
		if truth == cond.False {
			continue
		} else if truth == cond.True {
			h.server = &r.program.HealthServers[i]
		}
		ports, isKnown := r.portsOf(server.Addresses)
		if h.isKnown = h.isKnown && isKnown; r.isLoopback(server.Addresses) {
			h.localPorts = append(h.localPorts, ports...)
		} else {
			h.ports = append(h.ports, ports...)
		}
		if len(server.Addresses) == 1 && server.Addresses[0].Value.Source.IsSetting() {
			h.source = server.Addresses[0].Value
		}
		for _, endpoint := range server.Endpoints {
			paths, isKnown := r.textsOf(endpoint.Paths)
			h.isKnown = h.isKnown && isKnown
			for _, path := range paths {
				path = cmp.Or(path, endpoint.Default)
				if _, isListed := h.paths[path]; r.truthOf(endpoint.When) > cond.False {
					h.paths[path] = ""
				} else if !isListed {
					h.paths[path] = endpoint.Adder
				}
			}
		}
	}
	return h
}

// endpointOf returns what h.paths has for the endpoint that a path belongs to. Each check has a path below its endpoint.
func (h health) endpointOf(path string) (adder string, found bool) {
	for _, endpoint := range slices.Sorted(maps.Keys(h.paths)) {
		if !strings.HasPrefix(path+"/", endpoint+"/") {
			continue
		}
		if adder, found = h.paths[endpoint], true; adder == "" {
			break
		}
	}
	return adder, found
}

// truthOf decides a condition for the container. Where its subcommand is not known, that leaves a test of it undecided.
func (r *run) truthOf(when cond.Cond) cond.Truth {
	isCommandKnown := len(r.program.Commands) == 0 || r.hasCommand && !r.program.HasNamelessCommands()
	if isCommandKnown || !when.Mentions(cond.Command) {
		truth, _ := when.Eval(r.imageSettings())
		return truth
	}
	truth, _ := cond.Without(when, cond.Command).Eval(r.imageSettings())
	return min(truth, cond.Undecided)
}

// textsOf returns what a string may be in the container, and whether that is all.
func (r *run) textsOf(choices []inventory.Choice) (texts []string, isKnown bool) {
	isKnown = len(choices) > 0
	for _, choice := range choices {
		if r.truthOf(choice.When) == cond.False {
			continue
		}
		text, isResolved := choice.Value.Resolve(r.imageSettings())
		if isKnown = isKnown && isResolved; choice.IsPort {
			text = ":" + text
		}
		texts = append(texts, text)
	}
	return texts, isKnown
}

// portsOf does the same for the ports of some addresses. An address that turns its server off has none.
func (r *run) portsOf(addresses []inventory.Choice) (ports []int, isKnown bool) {
	texts, isKnown := r.textsOf(addresses)
	for _, text := range texts {
		_, written, _ := net.SplitHostPort(text)
		if port, err := strconv.Atoi(written); err == nil {
			ports = append(ports, port)
		} else if text != "" && text != "0" {
			isKnown = false
		}
	}
	return ports, isKnown
}

// isLoopback reports whether each of some addresses can be reached only from inside the pod. The kubelet asks from outside.
func (r *run) isLoopback(addresses []inventory.Choice) bool {
	texts, _ := r.textsOf(addresses)
	return !slices.ContainsFunc(texts, func(text string) bool {
		host, _, _ := net.SplitHostPort(text)
		return host != "localhost" && !net.ParseIP(host).IsLoopback()
	})
}

// listenerOn returns one of the program's own that may have a port, or nil.
func (r *run) listenerOn(port int) *inventory.Listener {
	for i, listener := range r.program.Listeners {
		ports, isKnown := r.portsOf(listener.Addresses)
		if mayHavePort := !isKnown || slices.Contains(ports, port); mayHavePort && r.truthOf(listener.When) > cond.False {
			return &r.program.Listeners[i]
		}
	}
	return nil
}

// checkProbes reports the probes that a container's manager does not answer, or says why it cannot.
func (c *checker) checkProbes(r *run) (skipped string) {
	probes, h := probesOf(r.container), r.healthOf()
	if len(probes) == 0 || len(h.paths) == 0 && h.isKnown { // it runs no manager
		return ""
	}
	if !h.isKnown {
		return "the address or the paths of its manager's probes are not known"
	}
	reported := map[string]bool{}
	for _, p := range probes {
		defect, cause, doubt := c.faultOf(r, h, p)
		switch {
		case doubt != "":
			skipped = doubt
		case defect.Defect != "" && (h.server == nil || r.program.IsCutShort):
			skipped = "it is not known whether it runs a manager"
		case defect.Defect != "" && !reported[defect.Subject]:
			reported[defect.Subject] = true
			built := driver.Hop{Position: h.server.Place, Message: "the manager is built"}
			c.add(r.program, driver.Finding{
				Rule: ProbePort, Causes: []report.Position{h.server.Place}, Claims: append(c.claimsOn(r.install), defect),
				Trace:   []driver.Hop{built, c.hopTo(r.workload, "this workload has the probe")},
				Message: fmt.Sprintf("the %s probe of container %s in %s %s", p.sort, r.container.Name, c.name(r.workload.File), cause),
			})
		}
	}
	c.count(r, ProbePort, "the probes of containers", len(probes))
	return skipped
}

// faultOf returns what is wrong with a probe and the words for it, or else any doubt that it is answered.
func (c *checker) faultOf(r *run, h health, p probe) (defect report.Claim, cause, doubt string) {
	adder, isEndpoint := h.endpointOf(p.path)
	if slices.Contains(h.ports, p.port) {
		remedy := "call the manager's " + adder
		if !isEndpoint {
			remedy = "ask for " + strings.Join(slices.Sorted(maps.Keys(h.paths)), " or ")
		} else if adder == "" {
			return defect, "", ""
		}
		cause = fmt.Sprintf("asks for %s, which the manager does not serve, so %s; %s", p.path, p.harm, remedy)
		return report.Claim{Defect: "path", Subject: p.path}, cause, ""
	}
	// On another port, any other path is meant for another server, such as that of metrics.
	if !isEndpoint || r.hasOtherHandler(p.path) || r.hasSidecarOn(p.port) {
		return defect, "", ""
	}
	if listener := r.listenerOn(p.port); listener != nil {
		return defect, "", "they may be answered by the listener at " + c.where(listener.Place)
	}
	has, remedy := "the manager serves no probes", "set its HealthProbeBindAddress"
	if len(h.ports) > 0 {
		has, remedy = fmt.Sprintf("the manager serves probes on port %d", h.ports[0]), "make the two agree"
	}
	if len(h.localPorts) > 0 {
		has = fmt.Sprintf("the manager serves probes only on loopback, at port %d", h.localPorts[0])
		remedy = fmt.Sprintf("bind it to :%d", p.port)
	} else if h.source.Source.IsSetting() {
		remedy = "correct the port, or " + h.source.String()
	}
	cause = fmt.Sprintf("asks port %d, and %s, so %s; %s", p.port, has, p.harm, remedy)
	return report.Claim{Defect: "port", Subject: strconv.Itoa(p.port)}, cause, ""
}

// hasOtherHandler reports whether the manager's server of webhooks or of metrics may have a path.
func (r *run) hasOtherHandler(path string) bool {
	extra, isKnown := r.textsOf(r.program.ExtraPaths)
	isAbove := func(pattern string) bool { return strings.HasPrefix(path, pattern) }
	mayBeExtra := len(r.program.ExtraPaths) > 0 && (!isKnown || slices.ContainsFunc(extra, isAbove))
	return r.program.Serves(path) || mayBeExtra
}

// hasSidecarOn reports whether another container of the pod may have a port: it names that one, or declares none.
func (r *run) hasSidecarOn(port int) bool {
	number := strconv.Itoa(port)
	return slices.ContainsFunc(r.workload.Pod().Running(), func(other manifest.Container) bool {
		words := slices.Concat(other.Command, other.Args)
		for _, variable := range other.Env {
			words = append(words, variable.Value)
		}
		isNamed := other.Declares(manifest.Port(number)) || strings.Contains(strings.Join(words, " "), number)
		mayHavePort := isNamed || len(other.Ports) == 0
		return mayHavePort && other.Name != r.container.Name
	})
}

package lostconfig

import "github.com/kubevet/kubevet/internal/kube/restconfig"

// isBaked reports whether a field is read only when an HTTP client is built.
func isBaked(f restconfig.ConfigField) bool {
	return f.Role() != restconfig.RoleUnknown && f.Role() <= restconfig.RoleCourtesy
}

// isSecret reports whether a field holds a secret itself, and not the name of a file.
func isSecret(f restconfig.ConfigField) bool {
	return f == restconfig.TokenField || f == "Password" || f == "TLSClientConfig.KeyData"
}

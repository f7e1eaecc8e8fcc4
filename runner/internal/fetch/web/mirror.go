package web

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// Mirror replaces the prefix From of an address with To.
type Mirror struct {
	From, To string
}

// Mirrors are tried in order.
type Mirrors []Mirror

// ParseMirrors reads FROM=TO pairs, and puts the longest prefix first.
func ParseMirrors(pairs []string) (Mirrors, error) {
	mirrors := make(Mirrors, len(pairs))
	for i, pair := range pairs {
		from, to, _ := strings.Cut(pair, "=")
		target, err := url.Parse(to)
		if from == "" || err != nil || target.Host == "" || !slices.Contains([]string{"https", "http", "oci"}, target.Scheme) {
			return nil, fmt.Errorf("the mirror for %q is not FROM=TO, with TO an https, http or oci address", withoutLogin(from))
		}
		if target.Scheme == "http" && !IsLoopback(target) {
			return nil, fmt.Errorf("the mirror %s cannot be used: %w", target.Host, ErrPlainHTTP)
		}
		mirrors[i] = Mirror{From: from, To: to}
	}
	slices.SortStableFunc(mirrors, func(a, b Mirror) int { return len(b.From) - len(a.From) })
	return mirrors, nil
}

// Apply returns where to go for an address. One that leads to a mirror already stays as it is.
func (m Mirrors) Apply(address string) string {
	for _, mirror := range m {
		// A login in the address is for its own host, and not for the mirror.
		rest, matches := strings.CutPrefix(withoutLogin(address), mirror.From)
		if !matches && strings.HasPrefix(mirror.From, "ssh://") {
			rest, matches = strings.CutPrefix(address, mirror.From)
		}
		isForAnyHost := strings.HasSuffix(mirror.From, "://")
		switch {
		case !matches:
		case strings.HasPrefix(address, mirror.To) && len(mirror.To) >= len(mirror.From), isForAnyHost && m.serve(address):
			return address
		default:
			return mirror.To + rest
		}
	}
	return address
}

// serve reports whether an address is on the host of a mirror.
func (m Mirrors) serve(address string) bool {
	return slices.ContainsFunc(m, func(mirror Mirror) bool {
		return SameHost(strings.Replace(mirror.To, "oci://", "https://", 1), address) || SameHost(mirror.To, address)
	})
}

func withoutLogin(address string) string {
	scheme, rest, hasScheme := strings.Cut(address, "://")
	authority, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndex(authority, "@"); hasScheme && at >= 0 {
		return scheme + "://" + rest[at+1:]
	}
	return address
}

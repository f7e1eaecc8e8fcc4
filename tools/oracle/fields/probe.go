package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/tools/oracle/apiserver"
	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

// mostHosts is in how many seeds each struct is probed. One is too few, since a field may break a seed even though it is dropped.
const mostHosts = 4

// A host is a place in a valid object that holds a struct.
type host struct {
	object verdicts.Object
	path   []any
}

// evidence is what one request shows of a field. The greatest counts.
type evidence int

const (
	// refused suggests that the server looked at the field.
	refused evidence = iota
	lost
	// stored beats lost, since a server may drop some values of a field that it has.
	stored
	// reset is a value that was replaced by the default.
	reset
)

type prober struct {
	server *apiserver.Server
	types  *api
	hosts  map[string][]host
	seen   map[fieldName]evidence
}

// probe sets each field of each struct that the seeds hold, and returns whether the server drops it.
func probe(ctx context.Context, server *apiserver.Server, types *api, seeds []verdicts.Case) (map[fieldName]bool, error) {
	p := prober{server, types, map[string][]host{}, map[fieldName]evidence{}}
	for _, seed := range seeds {
		if err := p.sendSeed(ctx, seed.Object); err != nil {
			return nil, err
		}
	}
	for owner, hosts := range p.hosts {
		for name, field := range types.fieldsOf(owner) {
			for _, host := range hosts {
				if err := p.sendSample(ctx, host, fieldName{owner, name}, types.sample(field.goType)); err != nil {
					return nil, fmt.Errorf("probing %s.%s: %w", owner, name, err)
				}
			}
		}
	}
	dropped := map[fieldName]bool{}
	for field, seen := range p.seen {
		dropped[field] = seen == lost || seen == reset
	}
	return dropped, nil
}

// create returns nil for a refusal. It is not strict, so that a server takes a seed which has fields of a later version.
func (p *prober) create(ctx context.Context, object verdicts.Object) (verdicts.Object, error) {
	reply, err := p.server.Create(ctx, object, "dryRun=All")
	if errors.Is(err, apiserver.ErrUndecided) {
		return nil, nil
	}
	return reply.Stored, err
}

// sendSeed notes the structs and the fields of a seed that come back.
func (p *prober) sendSeed(ctx context.Context, seed verdicts.Object) error {
	answer, err := p.create(ctx, seed)
	if answer == nil {
		return err
	}
	group, version, grouped := strings.Cut(fmt.Sprint(seed["apiVersion"]), "/")
	if group, _, _ = strings.Cut(group, "."); !grouped {
		group, version = "core", group
	}
	hosted := map[string]bool{}
	p.types.visit(seed, fmt.Sprintf("%s/%s.%s", group, version, seed["kind"]), nil, func(owner string, path []any) {
		// What a server keeps in these templates it may still drop from the Job or claim that is made of them.
		if slices.Contains(path, "jobTemplate") || slices.Contains(path, "volumeClaimTemplate") || slices.Contains(path, "volumeClaimTemplates") {
			return
		}
		members, kept := lookup(answer, path).(verdicts.Object)
		if kept && !hosted[owner] && len(p.hosts[owner]) < mostHosts {
			hosted[owner], p.hosts[owner] = true, append(p.hosts[owner], host{seed, path})
		}
		for name := range members {
			p.seen[fieldName{owner, name}] = stored
		}
	})
	return nil
}

func (p *prober) sendSample(ctx context.Context, host host, field fieldName, sample any) error {
	path := append(slices.Clone(host.path), field.name)
	answer, err := p.create(ctx, with(host.object, path, sample).(verdicts.Object))
	seen := stored
	switch got := lookup(answer, path); {
	case answer == nil:
		seen = refused
	case got == nil:
		seen = lost
	case sample == "1" && got != sample:
		seen = reset
	}
	p.seen[field] = max(p.seen[field], seen)
	return err
}

// visit calls found for each struct in a value of the named type.
func (a *api) visit(value any, name string, path []any, found func(name string, path []any)) {
	name = a.resolve(name)
	if items, isList := value.([]any); isList {
		for index, item := range items {
			a.visit(item, strings.TrimPrefix(name, "[]"), append(slices.Clone(path), index), found)
		}
	}
	members, isObject := value.(verdicts.Object)
	fields := a.fieldsOf(name)
	if isObject && fields != nil {
		found(name, path)
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		member, isMap := strings.CutPrefix(name, "{}")
		if !isMap {
			member = fields[key].goType
		}
		a.visit(members[key], member, append(slices.Clone(path), key), found)
	}
}

// sample returns a value of the named type that is not its zero.
func (a *api) sample(name string) any {
	switch name = a.resolve(name); {
	case name == "[]byte":
		return "MQ=="
	case strings.HasPrefix(name, "[]"):
		return []any{a.sample(name[2:])}
	case strings.HasPrefix(name, "{}"):
		return verdicts.Object{"cpu": a.sample(name[2:])}
	case name == "bool":
		return true
	case strings.HasPrefix(name, "int"), strings.HasPrefix(name, "float"), strings.HasSuffix(name, "IntOrString"):
		return 1
	case strings.HasSuffix(name, ".Time"):
		return "2024-01-01T00:00:00Z"
	case a.structs[name] != nil:
		return verdicts.Object{}
	}
	return "1"
}

func lookup(value any, path []any) any {
	for _, step := range path {
		members, _ := value.(verdicts.Object)
		items, _ := value.([]any)
		if index, isIndex := step.(int); !isIndex {
			value = members[step.(string)]
		} else if value = nil; index < len(items) {
			value = items[index]
		}
	}
	return value
}

// with returns a copy of root that has value at a path whose parent exists.
func with(root any, path []any, value any) any {
	if len(path) == 0 {
		return value
	}
	if index, isIndex := path[0].(int); isIndex {
		items := slices.Clone(root.([]any))
		items[index] = with(items[index], path[1:], value)
		return items
	}
	members := maps.Clone(root.(verdicts.Object))
	members[path[0].(string)] = with(members[path[0].(string)], path[1:], value)
	return members
}

package lib.names_test

import data.lib.names

_letters(length) := concat("", ["a" | some _ in numbers.range(1, length)])

test_formats[format] if {
	some format, [good, bad] in {
		"dns_label": [{"a", "1-a", _letters(63)}, {"", "A", "a.b", "a-", "a\n", _letters(64)}],
		"rfc1035_label": [{"a1"}, {"1a"}],
		"dns_subdomain": [{"a.b-c", _letters(253)}, {"a..b", "a.-b", "a_b", _letters(254)}],
		"wildcard_subdomain": [{"*.a.b", "a"}, {"*", "a.*.b", "*a.b"}],
		"fqdn": [{"a.b", "a.b."}, {"a", "a."}],
		"qualified_name": [
			{"A_b.c", "a.b/C", concat("/", [_letters(253), _letters(63)])},
			{"", "/a", "a/", "A/b", "a/b/c", "_a", _letters(64), concat("/", [_letters(254), "a"])},
		],
		"label_value": [{"", "A_b.c"}, {"a b", "a/b", "a_", _letters(64)}],
		"port_name": [{"http", "8-a", "h2c-1"}, {"80", "8-0", "a--b", "-a", "HTTP", _letters(16)}],
		"path_segment": [{"system:A b", "..."}, {".", "..", "a/b", "a%b"}],
		"config_key": [{".env", "A_b-c.", "a..b"}, {"", ".", "..", "..a", "a/b"}],
		"ip": [{"10.0.0.1", "::1", "2001:0db8::0001"}, {"", "10.0.0", "10.0.0.1/8", "010.0.0.1", "::ffff:1.2.3.4"}],
		"cidr": [
			{"10.0.0.0/8", "0.0.0.0/0", "::/0", "2001:db8::/64", "10.0.0.1/32", "::1/128"},
			{"10.0.0.0", "10.0.0.0/33", "10.0.0.1/8", "10.0.0.0/08", "2001:db8::1/64"},
		],
	}

	{value | some value in (good | bad); names.valid(format, value)} == good
}

test_older_servers_accept_ambiguous_addresses if {
	names.valid("ip", "010.0.0.1") with data.lib.settings.kubernetes_minor as 35
	names.valid("cidr", "10.0.0.1/08") with data.lib.settings.kubernetes_minor as 35
}

test_families if {
	got := [names.ip_family(value) | some value in ["10.0.0.1", "::1", "::ffff:1.2.3.4", "fd00::/8", "x"]]
	got == ["IPv4", "IPv6", "IPv4", "IPv6"]
}

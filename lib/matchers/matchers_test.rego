package lib.matchers_test

import data.lib.matchers

test_matches[name] if {
	some name, [pattern, want] in {
		"unanchored": ["ho", {"shop"}],
		"negated": ["!ho", {"bank", ""}],
		"empty": ["", {"shop", "bank", ""}],
		"negated empty": ["!", set()],
	}
	{text | some text in ["shop", "bank", ""]; matchers.matches(pattern, text)} == want
}

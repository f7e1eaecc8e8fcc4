package lib.quantities_test

import data.lib.quantities

test_value[text] if {
	some text, want in {
		"1": 1, "+1.": 1, ".5": 0.5, "007": 7, "-2k": -2000, " 3 ": 3, "Mi": 0,
		"100m": 0.1, "10000m": 10, "5u": 0.000005, "5n": 0.000000005,
		"1M": 1000000, "1.5Gi": 1610612736, "1Ei": 1152921504606846976,
		"1E": 1000000000000000000, "1E3": 1000, "12e-1": 1.2,
	}
	quantities.value(text) == want
}

test_a_number_is_its_own_value if quantities.value(0.25) == 0.25

test_not_a_quantity[text] if {
	some text in ["", "1K", "1gi", "1GB", "1 Gi", "one", "1e", true]
	not quantities.value(text)
}

test_millis[text] if {
	some text, want in {"100m": 100, "0.7": 700, "1u": 1, "1.0001": 1001, "1Ki": 1024000, "0": 0}
	quantities.millis(text) == want
}

test_exceeds if {
	quantities.exceeds("1Gi", "1G")
	quantities.exceeds(0.2, "100m")
	not quantities.exceeds(0.1, "100m")
	not quantities.exceeds("1024Mi", "1Gi")
	not quantities.exceeds("900u", "100u")
}

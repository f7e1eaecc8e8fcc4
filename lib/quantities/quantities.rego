# METADATA
# description: Kubernetes quantities, such as 100m, 1.5Gi or 2e3, as exact numbers.
package lib.quantities

# The quantity in base units: cores or bytes. Undefined for what is no quantity.
value(quantity) := quantity if is_number(quantity)

value(quantity) := units.parse(concat("", [trim_prefix(sign, "+"), "0", digits, object.get(_exponents, suffix, suffix)])) if {
	quantity != ""
	[[_, sign, digits, suffix]] := regex.find_all_string_submatch_n(_syntax, quantity, 1)
}

# The quantity in whole thousandths, rounded up as the API server rounds a resource. These add up exactly.
millis(quantity) := ceil(units.parse(concat("", [json.marshal(value(quantity)), "k"])))

# Whether an amount is no whole number. Past 2^53 the arithmetic rounds, and so does the server's.
is_fractional(quantity) if {
	millis(quantity) % 1000 != 0
	value(quantity) < 9e15
}

# Whether the first amount of a resource is above the second.
exceeds(amount, bound) if {
	amount != bound
	value(amount) > value(bound)
	millis(amount) > millis(bound)
}

# The digits may be missing, as after a template's unset value: "Mi" is zero.
_syntax := `^\s*([-+]?)(\d*\.?\d*)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d{1,3}|)\s*$`

# units.parse lacks n and u, and multiplies by an inexact m.
_exponents := {"n": "e-9", "u": "e-6", "m": "e-3"}

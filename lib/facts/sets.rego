package lib.facts

# Whether the host can tell which parts of the set it has not seen. Gatekeeper cannot, nor conftest without --combine.
accounted if input.complete

accounted if input.suppliers

# Whether one of the set's builds both creates a namespace and puts objects in it.
founded(namespace) if input.founded[namespace]

# The name of a values file among the set's manifests that nothing renders with. Undefined if there is none.
stray_values := input.stray_values if input.stray_values != ""

# The texts of the set that are only filled in at deployment, each with a glob for what it may become.
unfilled_texts := object.get(input, "unfilled", {})

# Whether a name, label or other text is one of those.
unfilled(text) if unfilled_texts[text]

# Whether any item of a collection of texts is.
any_unfilled(texts) if {
	some text in texts
	unfilled_texts[text]
}

# Whether a text is this value, or may be once it is filled in.
may_become(text, value) if {
	text == value
} else if {
	glob.match(unfilled_texts[text], null, value)
}

# The {"kind", "name", "set"} of an object that another set has, where only the layout of the folders sets the two apart.
beside(ref) := input.beside.named[_key(ref)]

# The same for a workload that a Service would select.
selected_beside(ref) := input.beside.selected[_key(ref)]

# Mend findings by hand: `regal fix` corrupts some object comprehensions.

# Gatekeeper 3.19 embeds this version, and is the oldest host that the rules must run on.
capabilities:
  from:
    engine: opa
    version: v1.3.0

features:
  remote:
    check-version: false

rules:
  idiomatic:
    # Folders are named after categories and rule ids, which have hyphens.
    directory-package-mismatch:
      level: ignore
    # Each host brings its own entry point.
    no-defined-entrypoint:
      level: ignore
  imports:
    unresolved-reference:
      level: error
      except-paths:
        - data.inventory
        - data.inventory.*
  performance:
    # Being a host is what the conftest adapter is for.
    with-outside-test-context:
      level: error
      ignore:
        files: [bundles/conftest/verdicts.rego]
  style:
    line-length:
      level: error
      max-line-length: 140
      non-breakable-word-threshold: 100
    # Rules read the judged object and the shared tables from inside their helpers on purpose.
    external-reference:
      level: ignore

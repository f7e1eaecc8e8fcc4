crosscheck:
  image: golang:1.26
  variables:
    CROSSCHECK_CACHE: $CI_PROJECT_DIR/.crosscheck/cache
  cache:
    key: crosscheck
    paths: [.crosscheck/cache]
    when: always
  before_script:
    - go install github.com/crosscheck/crosscheck/runner@latest
  script:
    # Exit 1 says that something could not be fetched, which stays a gap.
    - runner fetch --root . || [ $? = 1 ]
    - runner test --root . --format text --format gitlab --output gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json

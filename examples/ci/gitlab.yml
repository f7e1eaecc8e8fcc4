crosscheck:
  image: golang:1.26
  before_script:
    - go install github.com/crosscheck/crosscheck/runner@latest
  script:
    - runner test --root . --format text --format gitlab --output gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json

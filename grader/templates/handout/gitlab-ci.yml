# Marks each push. The job passes once the work has full marks.
check:
  image: debian:13
  script:
    - sh .devcontainer/setup.sh
    - make check JUNIT=build/junit.xml CODE_QUALITY=build/code-quality.json
  artifacts:
    when: always
    reports:
      junit: build/junit.xml
      codequality: build/code-quality.json

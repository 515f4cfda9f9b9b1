Feature: Other

  @uri
  Scenario: File, other
    Given the case "file"

  @feature
  Scenario: Feature, other
    Given the case "feature"

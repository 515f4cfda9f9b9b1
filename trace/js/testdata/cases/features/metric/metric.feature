Feature: Metric

  Scenario: Parameters, one
    Given the case "parameters"
    And the unit is kept

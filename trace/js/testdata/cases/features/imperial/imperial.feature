Feature: Imperial

  Scenario: Parameters, other
    Given the case "parameters"
    And the unit is kept

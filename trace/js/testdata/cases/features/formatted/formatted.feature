Feature: Formatted

  Scenario: Formatter, one
    Given the case "formatter"
    When the running title is kept

  Scenario: Formatter, other
    Given the case "formatter"
    When the running title is kept

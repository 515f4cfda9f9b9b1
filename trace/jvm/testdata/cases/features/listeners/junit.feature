Feature: JUnit

  Scenario: JUnit hears of euros
    When the desk reads its settings

  Scenario: JUnit hears of yen
    When the desk reads its settings

  Scenario: JUnit logs a title
    When the desk gets nothing

  Scenario: JUnit logs a title, pasted
    When the desk gets nothing

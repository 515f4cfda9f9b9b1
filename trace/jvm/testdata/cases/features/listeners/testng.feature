Feature: TestNG

  Scenario: TestNG hears of euros
    When the desk reads its settings

  Scenario: TestNG hears of yen
    When the desk reads its settings

  Scenario: TestNG logs a title
    When the desk counts

  Scenario: TestNG logs a title, pasted
    When the desk counts

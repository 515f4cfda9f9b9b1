Feature: Plugins

  @fixture
  Scenario: A fixture in euros
    When the desk reads its settings

  @fixture
  Scenario: A fixture in yen
    When the desk reads its settings

  Scenario: From left to right
    When the desk gets what a library heard

  Scenario: From right to left
    When the desk gets what a library heard

  Scenario: A reported title
    When the desk gets nothing

  Scenario: A reported title, pasted
    When the desk gets nothing

  @wording
  Scenario: A step in euros
    When the desk counts in euros

  @wording
  Scenario: A step in yen
    When the desk counts in yen

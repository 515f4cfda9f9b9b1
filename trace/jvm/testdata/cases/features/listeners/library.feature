Feature: A library's plugin

  Scenario: A library hands over euros
    When the desk reads its settings

  Scenario: A library hands over yen
    When the desk reads its settings

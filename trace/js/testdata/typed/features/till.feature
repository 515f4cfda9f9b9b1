Feature: Till

  Scenario: Free delivery
    When 50 is added
    Then the total is 50

Feature: Bound

  Scenario: An empty body
    Given the case an_empty_body
    When 1 pins arrive

  Scenario: A body again
    Given the case a_body
    When 1 pins arrive

  Scenario: A fixture again
    Given the case a_fixture
    When 1 pins arrive

  Scenario: A mark again
    Given the case a_mark
    When 1 pins arrive

  Scenario: A patch again
    Given the case a_patch
    When 1 pins arrive

  Scenario: Parameters again
    Given the case parameters
    When the glue reads the currency

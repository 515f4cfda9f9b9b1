Feature: Autouse

  Scenario: An autouse fixture again
    Given the case an_autouse_fixture
    When 1 pins arrive

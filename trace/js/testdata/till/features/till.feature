Feature: Till

  Background:
    Given a till

  Scenario: A wrong total
    When 1 is added
    Then the total is 1

  Rule: Delivery is free from 50

    Scenario Outline: <sum> in all
      When <sum> is added
      Then the total is <total>

      Examples:
        | sum | total |
        | 10  | 15    |
        | 50  | 50    |

Feature: Answers
  Scenario: Two pears
    When 2 pears go in
    Then the cart holds 2
  Scenario: One fig
    When I add figs
      | 1 |
  Scenario: Something new
    When I pay
